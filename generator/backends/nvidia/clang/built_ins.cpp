#include "backends/nvidia/clang/built_ins.hpp"

#include "backends/clang/llvm_tools.hpp"
#include "backends/common/diagnostics.hpp"

#include <map>
#include <set>

namespace clembed::generator {
namespace {

const std::map<std::string, std::string_view>& built_in_files() {
    static const std::map<std::string, std::string_view> files{
#include "nvidia_built_ins.inc"
    };
    return files;
}

} // namespace

std::string built_in_macros(const ir::Module& program, const FloatRules& rules, bool with_libdevice) {
    std::set<std::string> names;
    for (const std::string& symbol : program.declared_functions())
        if (starts_with(symbol, "_Z"))
            names.insert("NEEDS_" + plain_name(symbol));
    for (const auto& [name, holds] : {std::pair{"LIBDEVICE", with_libdevice},
                                      {"FLUSH", rules.flush},
                                      {"RELAXED", rules.relaxed},
                                      {"ROUND_CORRECTLY", rules.round_correctly}})
        if (holds)
            names.insert(name);
    std::string macros;
    for (const std::string& name : names)
        macros += cat({"#define ", name, " 1\n"});
    return macros;
}

void replace_intrinsics(ir::Module& library) {
    constexpr std::string_view prefix = "llvm.nvvm.";
    const ir::Module replacements(built_in_files().at("intrinsics.ll"));
    ir::NewNames new_names;
    for (const std::string& symbol : library.declared_functions())
        if (starts_with(symbol, prefix))
            if (const ir::Function* replacement =
                    replacements.find_function("__clembed." + symbol.substr(prefix.size())))
                new_names.emplace(symbol, replacement->name);
    library.rename(new_names);
}

void make_assembly_movable(ir::Module& library) {
    for (ir::Function& function : library.functions) {
        for (ir::Instruction& instruction : function.body) {
            if (instruction.opcode != "call" || instruction.call())
                continue;
            Strings terms = library.without_groups(ir::terms_in(instruction.items.back()));
            ir::remove_words(terms, "convergent");
            instruction.items.back() = join(terms, " ");
        }
    }
}

Strings compile_built_ins(const Workspace& workspace, const ir::Module& program, Strings arguments,
                          const FloatRules& rules, const fs::path& libdevice) {
    for (const auto& [name, text] : built_in_files())
        workspace.write(name, text);
    workspace.write("needs.h", built_in_macros(program, rules, !libdevice.empty()));
    if (!libdevice.empty())
        arguments = joined(arguments, {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", libdevice.u8string()});
    // The built-ins are optimised only after they are linked with the program. Optimising now would fix
    // libdevice's handling of denormals before flush.ll has chosen it.
    workspace.run_tool(
        clang_tool,
        joined(arguments, {"-w", "-x", "cl", "-cl-std=CL1.2", "-cl-no-stdinc", "-include", "needs.h", "-S",
                           "-emit-llvm", "-Xclang", "-disable-llvm-passes", "all.cl", "-o", "built_ins.ll"}));
    ir::Module library(workspace.read("built_ins.ll"));
    make_assembly_movable(library);
    replace_intrinsics(library);
    workspace.write("built_ins.ll", library.text());

    Strings files{"built_ins.ll", "intrinsics.ll", "printf.ll"};
    if (rules.flush)
        files.emplace_back("flush.ll");
    return files;
}

} // namespace clembed::generator
