#include "backends/nvidia/ptx/options.hpp"

namespace clembed::generator {

NvidiaOptions read_nvidia_options(const Strings& words) {
    NvidiaOptions options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        std::string_view value = words[i];
        const std::string_view name = take_until(value, '=');
        const auto number = [&] {
            return leading_number(value.empty() && i + 1 < words.size() ? words[++i] : value);
        };
        const bool own = starts_with(name, "-cl-nv-") || starts_with(name, "-nv-");
        if (!own)
            options.portable.push_back(words[i]);

        if (name == "-cl-nv-maxrregcount")
            options.max_registers = number();
        else if (name == "-cl-nv-opt-level")
            options.optimization_level = number();
        else if (name == "-cl-opt-disable")
            options.optimization_level = 0;
        else if (name == "-nv-line-info")
            options.line_info = true;
        else if (name == "-g" || (own && name != "-cl-nv-verbose"))
            options.unknown = name;
    }
    return options;
}

Strings ptxas_arguments(const NvidiaOptions& options, std::uint32_t release) {
    // Without this, the first local or constant variable has the address NULL.
    Strings arguments{"--reserve-null-pointer"};
    if (release >= first_with_absolute_code)
        arguments.emplace_back("--position-independent-code=false");
    if (options.max_registers)
        arguments.push_back("--maxrregcount=" + decimal(*options.max_registers));
    if (options.optimization_level)
        arguments.push_back("--opt-level=" + decimal(*options.optimization_level));
    if (options.line_info)
        arguments.emplace_back("--generate-line-info");
    return arguments;
}

} // namespace clembed::generator
