#include "targets/nvidia/ptx.hpp"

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

AssemblerOptions assembler_options(std::string_view build_options) {
    AssemblerOptions options;
    const Strings words = split(replace_all(build_options, "=", " "), ' ');
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const std::uint32_t number = i + 1 < words.size() ? leading_number(words[i + 1]) : 0;
        if (word == "-cl-nv-maxrregcount")
            options.max_registers = number;
        else if (word == "-cl-nv-opt-level")
            options.optimization_level = number;
        else if (word == "-cl-opt-disable")
            options.optimization_level = 0;
        else if (word == "-nv-line-info")
            options.line_info = true;
        else if (word == "-g" || starts_with(word, "-nv-") ||
                 (starts_with(word, "-cl-nv-") && word != "-cl-nv-verbose"))
            refuse({"clembed cannot pass ", word, " on to the assembler"});
    }
    return options;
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
