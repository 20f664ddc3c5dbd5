#include "backends/nvidia/clang/program_ir.hpp"

#include <algorithm>
#include <set>

namespace clembed::generator {
namespace {

bool takes_images(const ir::Module& module) {
    for (const ir::Function& function : module.functions)
        for (const std::string& access : module.attached(function, "!kernel_arg_access_qual"))
            if (ir::unquoted(access) != "none")
                return true;
    return false;
}

// From LLVM 21 on, a kernel's body is a function of its own, which the kernel and its callers call.
bool is_kernel_body(const ir::Function& function) {
    return !function.is_kernel() && contains(function.attributes, "!kernel_arg_access_qual");
}

std::optional<std::string> as_element_store(const ir::Instruction& instruction, const std::string& name) {
    constexpr std::uint32_t most_bytes = 256;
    const std::optional<ir::Signature> call = instruction.call();
    const bool fills = call && starts_with(call->name, "llvm.memset.");
    const bool copies =
        call && (starts_with(call->name, "llvm.memcpy.") || starts_with(call->name, "llvm.memmove."));
    if (!fills && !copies)
        return std::nullopt;
    const ir::Operand& to = call->operands.at(0);
    const ir::Operand& from = call->operands.at(1);
    const std::uint32_t size = leading_number(call->operands.at(2).value);
    const bool is_volatile = call->operands.at(3).value != "false";
    const std::uint32_t width = std::min({to.alignment(), fills ? 16 : from.alignment(), 16U});
    if (is_volatile || width < 4 || size == 0 || size > most_bytes || size % width != 0 ||
        (fills && from.value != "0"))
        return std::nullopt;

    const char* element = width == 4 ? "i32" : width == 8 ? "i64" : "<4 x i32>";
    const std::string type = cat({"[", decimal(size / width), " x ", element, "]"});
    const std::string aligned = ", align " + decimal(width);
    const std::string load = cat({name, " = load ", type, ", ", from.typed_value(), aligned, "\n"});
    return cat({fills ? "" : load, "store ", type, " ", fills ? "zeroinitializer" : name, ", ",
                to.typed_value(), aligned});
}

} // namespace

bool limits_contraction(const ir::Module& module) {
    for (const ir::Function& function : module.functions)
        for (const ir::Instruction& instruction : function.body)
            if (has_word("fmul fadd fsub", instruction.opcode) && !contains(instruction.flags, "contract") &&
                !contains(instruction.flags, "fast"))
                return true;
    return false;
}

void inline_like_the_driver(ir::Module& module) {
    std::set<std::string> called;
    for (const ir::Function& function : module.functions)
        for (const ir::Instruction& instruction : function.body)
            if (const auto call = instruction.call())
                called.insert(call->name);
    const bool all = takes_images(module);
    for (ir::Function& function : module.functions) {
        if (called.count(function.name) == 0 || !(all || function.is_kernel() || is_kernel_body(function)))
            continue;
        function.attributes = module.without_groups(function.attributes);
        std::replace(function.attributes.begin(), function.attributes.end(), std::string("noinline"),
                     std::string("alwaysinline"));
    }
}

void forbid_reassociation(ir::Module& module) {
    module.remove_attribute(R"("unsafe-fp-math"="true")");
    for (ir::Function& function : module.functions) {
        for (ir::Instruction& instruction : function.body) {
            if (contains(instruction.flags, "fast"))
                instruction.flags = {"nnan", "ninf", "nsz", "arcp", "contract", "afn"};
            ir::remove_words(instruction.flags, "reassoc");
        }
    }
}

void store_whole_elements(ir::Module& module) {
    module.rewrite("copied", &as_element_store);
}

} // namespace clembed::generator
