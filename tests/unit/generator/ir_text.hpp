// Applies a change to some LLVM IR, from text to text.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::test {

using IrChange = void (*)(generator::ir::Module&);

inline std::string changed_module(IrChange change, std::string_view text) {
    generator::ir::Module module(text);
    change(module);
    return module.text();
}

inline generator::ir::Module module_of_body(std::string_view instructions) {
    return generator::ir::Module(core::cat({"define void @f() {\n", instructions, "\n}\n"}));
}

inline std::string changed_body(IrChange change, std::string_view instructions) {
    generator::ir::Module module = module_of_body(instructions);
    change(module);
    std::string text;
    for (const generator::ir::Instruction& instruction : module.functions.front().body)
        text += instruction.text() + "\n";
    return text;
}

} // namespace clembed::test
