#include "targets/nvidia/clang/built_ins.hpp"

#include "targets/clang/llvm_ir.hpp"
#include "targets/clang/llvm_tools.hpp"
#include "targets/common/diagnostics.hpp"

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

std::string built_in_macros(std::string_view ir, const FloatRules& rules, bool with_libdevice) {
    std::set<std::string> names;
    for (const std::string& symbol : declared_functions(ir))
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

std::string with_stand_ins(std::string library) {
    constexpr std::string_view prefix = "llvm.nvvm.";
    for (const std::string& symbol : declared_functions(library)) {
        if (!starts_with(symbol, prefix))
            continue;
        const std::string stand_in = cat({"@__clembed.", symbol.substr(prefix.size()), "("});
        if (contains(built_in_files().at("intrinsics.ll"), stand_in))
            library = replace_all(library, cat({"@", symbol, "("}), stand_in);
    }
    return library;
}

// The attributes of a call are those without a quoted one. A call of barrier stays convergent through its
// callee.
std::string with_movable_assembly(std::string_view library) {
    std::string result;
    while (!library.empty()) {
        const std::string_view line = take_until(library, '\n');
        const bool is_of_calls = starts_with(line, "attributes ") && !contains(line, "\"");
        result
            .append(is_of_calls ? replace_all(line, " convergent nounwind", " nounwind") : std::string(line))
            .append("\n");
    }
    return result;
}

Strings compile_built_ins(const Workspace& workspace, std::string_view ir, Strings arguments,
                          const FloatRules& rules, const fs::path& libdevice) {
    for (const auto& [name, text] : built_in_files())
        workspace.write(name, text);
    workspace.write("needs.h", built_in_macros(ir, rules, !libdevice.empty()));
    if (!libdevice.empty())
        arguments = joined(arguments, {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", libdevice.u8string()});
    // They are optimised with the program. Till then libdevice does not know whether to flush.
    workspace.run_tool(
        clang_tool, joined(arguments, {"-w", "-x", "cl", "-cl-std=CL1.2", "-cl-no-stdinc",
                                       "-fno-strict-aliasing", "-include", "needs.h", "-S", "-emit-llvm",
                                       "-Xclang", "-disable-llvm-passes", "all.cl", "-o", "built_ins.ll"}));
    workspace.write("built_ins.ll", with_stand_ins(with_movable_assembly(workspace.read("built_ins.ll"))));

    Strings files{"built_ins.ll", "intrinsics.ll", "printf.ll"};
    if (rules.flush)
        files.emplace_back("flush.ll");
    return files;
}

} // namespace clembed::generator
