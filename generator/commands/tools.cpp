#include "backends/providers.hpp"
#include "commands/flags.hpp"
#include "emit/depfile.hpp"
#include "system/outputs.hpp"

#include <iostream>

namespace clembed::generator {

int run_tools(const Invocation& invocation) {
    BackendContext context;
    fs::path output;
    fs::path depfile;
    po::options_description flags = make_flags();
    auto add = flags.add_options();
    add("output,o", path_into(output, "file"),
        "Print nothing. Output: a file that changes when a tool does, for a build's rules.");
    add("depfile", path_into(depfile, "file"), "Output: the tools' files, as a Make rule for --output.");
    add_tool_flags(flags, context);
    if (!parse_flags(invocation, flags))
        return 0;
    check_outputs({output, depfile});

    std::string state;
    std::vector<fs::path> inputs;
    for (const auto& [name, paths] : installed_tools(known_tools(), context)) {
        if (output.empty())
            std::cout << name << ' ' << (paths.empty() ? "missing" : paths.front().u8string()) << '\n';
        for (const fs::path& path : paths) {
            // A package manager gives the files that it installs their old dates, so their folders are
            // watched too.
            const fs::path file = fs::canonical(path);
            state += cat({name, " ", file_state(file), "\n"});
            inputs.insert(inputs.end(), {file, file.parent_path(), path.parent_path()});
        }
    }
    if (!output.empty())
        update_output(output, state);
    if (!output.empty() && !depfile.empty())
        write_output(depfile, depfile_text(output, inputs));
    return 0;
}

} // namespace clembed::generator
