#include "backends/nvidia/clang/printf.hpp"

#include "backends/common/backend.hpp"
#include "system/fill.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

[[noreturn]] void refuse_printf() {
    throw Unsupported("the built-in function printf takes only scalars and string literals on this target");
}

// vprintf needs generic pointers, and ptxas forbids those into constant memory if a kernel has a `constant`
// argument. So a literal is copied to global memory.
std::string global_copy(const ir::Module& module, const std::string& literal, const std::string& name) {
    for (const ir::Variable& variable : module.variables)
        if ("@" + variable.name == literal && contains(variable.qualifiers, "private"))
            return cat({name, " = private addrspace(1) constant ", variable.type, " ", variable.value, "\n"});
    refuse_printf();
}

// The IR of a function that replaces one call of printf. It passes vprintf the format, and the other
// arguments in a struct.
std::string printf_adaptor(const ir::Module& module, const ir::Signature& call) {
    const std::string name = "@" + call.name;
    Strings parameters;
    std::vector<ir::Operand> values;
    std::string literals;
    for (const ir::Operand& argument : call.operands) {
        const std::string value = "%value" + decimal(values.size());
        parameters.push_back(cat({argument.type, " ", value}));
        if (starts_with(argument.type, "ptr")) {
            const std::string copy = cat({name, "_text", decimal(values.size())});
            literals += global_copy(module, argument.value, copy);
            values.push_back({"ptr", {}, cat({"addrspacecast (ptr addrspace(1) ", copy, " to ptr)"})});
        } else if (has_word("i32 i64 double", argument.type)) {
            values.push_back({argument.type, {}, value});
        } else {
            refuse_printf();
        }
    }

    std::string layout = "{";
    for (std::size_t i = 1; i < values.size(); ++i)
        layout += values[i].type + ", ";
    layout += "i8}"; // So that a call without arguments has a buffer too.
    std::string body = cat({"%fields = alloca ", layout, ", align 8\n"});
    for (std::size_t i = 1; i < values.size(); ++i)
        body += fill("%field{n} = getelementptr {layout}, ptr %fields, i32 0, i32 {n}\n"
                     "store {value}, ptr %field{n}\n",
                     {{"n", decimal(i - 1)}, {"layout", layout}, {"value", values[i].text()}});
    return literals + fill("define internal i32 {name}({parameters}) {{\nentry:\n{body}"
                           "%status = call i32 @__clembed_printf({format}, ptr %fields)\n"
                           "ret i32 %status\n}}\n",
                           {{"name", name},
                            {"parameters", join(parameters, ", ")},
                            {"body", body},
                            {"format", values.front().text()}});
}

} // namespace

void call_vprintf(ir::Module& module) {
    std::string adaptors;
    std::size_t count = 0;
    module.rewrite("printf", [&](const ir::Instruction& instruction, const std::string& /*name*/) {
        std::optional<ir::Signature> call = instruction.call();
        if (!call || call->name != "printf")
            return std::optional<std::string>();
        call->name = "__clembed_printf_" + decimal(count++);
        call->result_type = "i32";
        adaptors += printf_adaptor(module, *call);
        return std::optional(instruction.text_as(*call));
    });
    if (count == 0)
        return;
    module.functions.erase(
        std::find_if(module.functions.begin(), module.functions.end(),
                     [](const ir::Function& function) { return function.name == "printf"; }));
    module.add(adaptors + "declare i32 @__clembed_printf(ptr, ptr)");
}

} // namespace clembed::generator
