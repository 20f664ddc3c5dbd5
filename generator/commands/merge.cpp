#include "commands/flags.hpp"
#include "core/format/recording.hpp"
#include "programs/recording.hpp"
#include "system/outputs.hpp"

namespace clembed::generator {

int run_merge(const Invocation& invocation) {
    std::vector<fs::path> recordings;
    fs::path output;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("recorded", paths_into(recordings, "file")->required(), "A recording. Repeatable.");
    add("output,o", path_into(output, "file")->required(), "The recording to write. It may be one of those.");
    if (!parse_flags(invocation, flags))
        return 0;
    check_outputs({output});
    if (fs::exists(output) && !is_recording(output))
        check_is_recording(read_file(output), output.u8string());
    write_output(output, merge_recordings(recordings));
    return 0;
}

} // namespace clembed::generator
