#include "system/fill.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

namespace clembed::generator {

std::string fill(const char* pattern,
                 std::initializer_list<std::pair<const char*, std::string_view>> values) {
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    for (const auto& [name, value] : values)
        arguments.push_back(fmt::arg(name, value));
    return fmt::vformat(pattern, arguments);
}

} // namespace clembed::generator
