#include "build/capture.hpp"

#include "commands/flags.hpp"
#include "system/outputs.hpp"

#include <algorithm>
#include <iostream>
#include <thread>

namespace clembed::generator {

int run_capture(const Invocation& invocation) {
    CaptureRequest request;
    request.jobs = std::min(8U, std::thread::hardware_concurrency());
    fs::path output;
    bool required = false;
    BackendContext context;
    Codec codec{};
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("output,o", path_into(output, "file.clpack")->required(), "The pack to write.");
    add("devices", texts_into(request.devices, "selector"), "Repeatable. Default: native.");
    add("recorded", paths_into(request.recordings, "file"),
        "Also compile the settings that CLEMBED_RECORD noted there.");
    add("required", po::bool_switch(&required), "Fail unless every program gets a blob for every device.");
    add("jobs,j", number_into(request.jobs, "jobs", "count"),
        "How many compile at once. Default: the cores, up to 8.");
    add_process_flags(flags, context);
    add_tool_flags(flags, context);
    add_codec_flag(flags, codec);
    if (!parse_flags(invocation, flags, Operand{"executable, library or pack", request.input}))
        return 0;
    check_outputs({output}, {{request.input}, request.recordings});

    const Captured captured = capture(request, context, codec);
    if (captured.blob_count == 0 || (!captured.complete && required))
        refuse({output.u8string(),
                " was not written: ", captured.blob_count == 0 ? "nothing compiled" : "a blob is missing"});
    write_output(output, captured.pack);
    std::cout << output.u8string() << ": " << captured.blob_count
              << (captured.blob_count == 1 ? " blob\n" : " blobs\n");
    return 0;
}

} // namespace clembed::generator
