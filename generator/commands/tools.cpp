#include "commands/flags.hpp"
#include "targets/targets.hpp"

#include <iostream>

namespace clembed::generator {

int run_tools(const Invocation& invocation) {
    BackendContext context;
    po::options_description flags = make_flags();
    add_tool_flags(flags, context);
    if (!parse_flags(invocation, flags))
        return 0;
    for (const Tool* tool : known_tools()) {
        fs::path path;
        try {
            path = find_tool(*tool, context);
        } catch (const Unsupported&) {
            // A path that was given does not exist. The step that needs the tool says so.
        }
        std::cout << tool->name << ' ' << (path.empty() ? "missing" : path.u8string()) << '\n';
    }
    return 0;
}

} // namespace clembed::generator
