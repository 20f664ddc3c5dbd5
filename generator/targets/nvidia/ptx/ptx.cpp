#include "targets/nvidia/ptx/ptx.hpp"

namespace clembed::generator {

std::string ptx_directive(std::string_view ptx, std::string_view directive) {
    while (!ptx.empty()) {
        const std::string_view line = trim(take_until(ptx, '\n'));
        if (starts_with(line, directive)) {
            const std::string_view arguments = trim(line.substr(directive.size()));
            return std::string(arguments.substr(0, arguments.find_first_of(", \t")));
        }
    }
    return {};
}

std::string without_routine_warnings(std::string_view log) {
    std::string kept;
    while (!log.empty())
        if (const std::string_view line = take_until(log, '\n');
            !contains(line, "is a kernel, so overriding noinline attribute"))
            kept += cat({line, "\n"});
    return std::string(trim(kept));
}

} // namespace clembed::generator
