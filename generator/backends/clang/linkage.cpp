#include "backends/clang/linkage.hpp"

#include "backends/common/diagnostics.hpp"
#include "core/text/source_words.hpp"

#include <algorithm>
#include <iterator>

namespace clembed::generator {
namespace {

// A symbol with one of these linkages cannot clash with a definition in another module.
constexpr std::string_view unexported_linkages =
    "internal private external extern_weak available_externally linkonce linkonce_odr weak weak_odr common "
    "appending";

bool is_exported(const Strings& qualifiers) {
    return qualifiers.empty() || !has_word(unexported_linkages, qualifiers.front());
}

// LLVM refuses `internal` beside another linkage or a visibility, so those words go.
void make_private(ir::Function& function) {
    ir::remove_words(function.qualifiers, cat({unexported_linkages, " dso_local hidden protected"}));
    ir::remove_words(function.attributes, "comdat");
    function.qualifiers.insert(function.qualifiers.begin(), "internal");
}

std::string inline_assembly_of(const ir::Module& module) {
    std::string assembly;
    for (const ir::Function& function : module.functions)
        for (const ir::Instruction& instruction : function.body)
            if (instruction.opcode == "call" && !instruction.call())
                assembly += ir::unquoted(instruction.items.front());
    return assembly;
}

// `convert_pixel` becomes `__own_f3_convert_pixel`. Characters other than letters, digits and `_` are
// dropped, and the number keeps the results distinct. A name that inline assembly uses, as in `call helper;`,
// is left alone.
void rename_own(ir::Module& module, const Strings& names, std::string_view prefix) {
    const std::string assembly = inline_assembly_of(module);
    ir::NewNames new_names;
    for (const std::string& name : names) {
        if (contains_whole_word(assembly, name))
            continue;
        std::string new_name = cat({prefix, decimal(new_names.size()), "_"});
        std::copy_if(name.begin(), name.end(), std::back_inserter(new_name),
                     [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
        new_names.emplace(name, std::move(new_name));
    }
    module.rename(new_names);
}

} // namespace

bool is_host_kernel(const ir::Function& function) {
    return function.is_defined() && function.is_kernel() && !is_block_kernel(function.name);
}

Strings kernel_names(const ir::Module& module) {
    Strings names;
    for (const ir::Function& function : module.functions)
        if (is_host_kernel(function))
            names.push_back(ir::unquoted(function.name));
    return names;
}

Strings exported_symbols(const ir::Module& module) {
    Strings names;
    for (const ir::Variable& variable : module.variables)
        if (is_exported(variable.qualifiers))
            names.push_back(variable.name);
    for (const ir::Function& function : module.functions)
        if (function.is_defined() && is_exported(function.qualifiers))
            names.push_back(function.name);
    return names;
}

void keep_inline_bodies(ir::Module& module) {
    for (ir::Function& function : module.functions)
        if (contains(function.qualifiers, "available_externally"))
            make_private(function);
}

void make_functions_private(ir::Module& module) {
    for (ir::Function& function : module.functions)
        if (function.is_defined() && !function.is_kernel())
            make_private(function);
}

void rename_own_functions(ir::Module& module) {
    Strings names;
    for (const ir::Function& function : module.functions)
        if (function.is_defined() && !function.is_kernel())
            names.push_back(function.name);
    rename_own(module, names, "__own_f");
}

void rename_own_variables(ir::Module& module) {
    Strings names;
    for (const ir::Variable& variable : module.variables)
        if (!variable.value.empty() && !starts_with(variable.name, "llvm."))
            names.push_back(variable.name);
    rename_own(module, names, "__own_v");
}

} // namespace clembed::generator
