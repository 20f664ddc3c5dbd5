#include "targets/nvidia/clang/printf.hpp"

#include "targets/common/backend.hpp"

namespace clembed::generator {
namespace {

[[noreturn]] void refuse_printf() {
    throw Unsupported("the built-in function printf takes only scalars and string literals on this target");
}

// vprintf needs generic pointers, and ptxas forbids those into constant memory if a kernel has a `constant`
// argument. So a literal is copied to global memory.
std::string global_copy(std::string_view ir, const std::string& literal, const std::string& name) {
    const std::size_t at = ir.find(cat({"\n", literal, " = private "}));
    if (at == ir.npos)
        refuse_printf();
    ir.remove_prefix(at + 1 + literal.size());
    const std::string_view definition = take_until(ir, '\n');
    const std::size_t value = definition.find(" constant ");
    return cat({name, " = private addrspace(1)", definition.substr(value), "\n"});
}

// A function for one call, whose arguments read `ptr addrspace(4) noundef @.str, i32 noundef %5) #7`. It
// hands vprintf the format, and the other arguments laid out as a structure.
std::string printf_adaptor(std::string_view ir, const std::string& name, std::string_view arguments) {
    Strings parameters;
    Strings values;
    std::string literals;
    for (const std::string& argument : split(arguments.substr(0, arguments.rfind(')')), ',')) {
        const Strings words = split(argument, ' ');
        const std::string index = decimal(static_cast<std::int64_t>(values.size()));
        if (words.front() == "ptr") {
            const std::string copy = cat({name, "_text", index});
            literals += global_copy(ir, words.back(), copy);
            parameters.emplace_back("ptr addrspace(4)");
            values.push_back(cat({"ptr addrspacecast (ptr addrspace(1) ", copy, " to ptr)"}));
        } else if (has_word("i32 i64 double", words.front())) {
            parameters.push_back(cat({words.front(), " %value", index}));
            values.push_back(parameters.back());
        } else {
            refuse_printf();
        }
    }

    std::string layout = "{";
    for (std::size_t i = 1; i < values.size(); ++i)
        layout += values[i].substr(0, values[i].find(' ')) + ", ";
    layout += "i8}"; // So that a call without arguments has a buffer too.
    std::string body = cat({"%fields = alloca ", layout, ", align 8\n"});
    for (std::size_t i = 1; i < values.size(); ++i) {
        const std::string field = decimal(static_cast<std::int64_t>(i) - 1);
        body += cat({"%field", field, " = getelementptr ", layout, ", ptr %fields, i32 0, i32 ", field,
                     "\nstore ", values[i], ", ptr %field", field, "\n"});
    }
    return cat({literals, "define internal i32 ", name, "(", join(parameters, ", "), ") {\nentry:\n", body,
                "%status = call i32 @__clembed_printf(", values.front(),
                ", ptr %fields)\nret i32 %status\n}\n"});
}

} // namespace

std::string with_vprintf(std::string_view ir) {
    constexpr std::string_view call = "(ptr addrspace(4), ...) @printf(";
    std::string result;
    std::string adaptors;
    std::string_view rest = ir;
    for (std::int64_t count = 0; !rest.empty();) {
        const std::string_view line = take_until(rest, '\n');
        if (const std::size_t at = line.find(call); at != line.npos) {
            const std::string name = "@__clembed_printf_" + decimal(count++);
            const std::string_view arguments = line.substr(at + call.size());
            adaptors += printf_adaptor(ir, name, arguments);
            result += cat({line.substr(0, at), name, "(", arguments, "\n"});
        } else if (starts_with(line, "declare ") && contains(line, " @printf(")) {
            result += "declare i32 @__clembed_printf(ptr, ptr)\n";
        } else {
            result.append(line).append("\n");
        }
    }
    return result + adaptors;
}

} // namespace clembed::generator
