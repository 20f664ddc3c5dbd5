#include "targets/clang/llvm_ir.hpp"

#include "targets/common/diagnostics.hpp"

#include <charconv>

namespace clembed::generator {
namespace {

std::string function_name(std::string_view line) {
    take_until(line, '@');
    return std::string(take_until(line, '('));
}

// A name with other than ASCII letters stands in quotes, with each such byte as in `\C3`.
std::string unquoted(std::string_view name) {
    if (!starts_with(name, "\""))
        return std::string(name);
    name = name.substr(1, name.size() - 2);
    std::string plain(take_until(name, '\\'));
    while (name.size() >= 2) {
        unsigned char byte = 0;
        std::from_chars(name.data(), name.data() + 2, byte, 16);
        name.remove_prefix(2);
        plain.append(1, static_cast<char>(byte)).append(take_until(name, '\\'));
    }
    return plain;
}

bool defines_kernel(std::string_view line) {
    const std::string_view head = take_until(line, '@');
    return starts_with(head, "define ") &&
           (has_word(head, "spir_kernel") || has_word(head, "amdgpu_kernel") || has_word(head, "ptx_kernel"));
}

std::string_view after(std::string_view text, std::string_view marker) {
    const std::size_t at = text.find(marker);
    return at == text.npos ? std::string_view() : text.substr(at + marker.size());
}

// The attribute names a line such as `!9 = !{i32 64, i32 1, i32 1}`.
std::string required_size(std::string_view ir, std::string_view definition) {
    std::string_view node = after(definition, " !reqd_work_group_size ");
    if (node.empty())
        return {};
    std::string_view values = after(ir, cat({"\n", take_until(node, ' '), " = !{"}));
    return replace_all(take_until(values, '}'), "i32 ", "");
}

// LLVM refuses `internal` beside another linkage or a visibility, so those words go.
std::string made_private(std::string_view definition) {
    take_until(definition, ' ');
    for (std::string_view rest = definition;
         has_word("available_externally linkonce linkonce_odr weak weak_odr internal private dso_local "
                  "hidden protected",
                  take_until(rest, ' '));)
        definition = rest;
    return cat({"define internal ", definition});
}

template <typename Predicate>
std::string privatise(std::string_view ir, Predicate applies) {
    std::string result;
    while (!ir.empty()) {
        const std::string_view line = take_until(ir, '\n');
        result += starts_with(line, "define ") && applies(line) ? made_private(line) : std::string(line);
        result += '\n';
    }
    return result;
}

} // namespace

std::vector<IrKernel> kernels_in(std::string_view ir) {
    std::vector<IrKernel> kernels;
    for (std::string_view rest = ir; !rest.empty();)
        if (const std::string_view line = take_until(rest, '\n');
            defines_kernel(line) && !is_block_kernel(function_name(line)))
            kernels.push_back({unquoted(function_name(line)), required_size(ir, line)});
    return kernels;
}

Strings declared_functions(std::string_view ir) {
    Strings names;
    while (!ir.empty())
        if (const std::string_view line = take_until(ir, '\n'); starts_with(line, "declare "))
            names.push_back(function_name(line));
    return names;
}

Strings exported_symbols(std::string_view ir) {
    Strings names;
    while (!ir.empty()) {
        const std::string_view line = take_until(ir, '\n');
        const bool is_function = starts_with(line, "define ");
        if (!is_function && !starts_with(line, "@"))
            continue;
        std::string_view rest = after(line, is_function ? " " : " = ");
        if (!has_word("internal private external extern_weak available_externally linkonce linkonce_odr weak "
                      "weak_odr common appending",
                      take_until(rest, ' ')))
            names.push_back(is_function ? function_name(line)
                                        : std::string(line.substr(1, line.find(' ') - 1)));
    }
    return names;
}

std::string without_declaration(std::string_view ir, std::string_view symbol) {
    std::string result;
    while (!ir.empty())
        if (const std::string_view line = take_until(ir, '\n');
            !starts_with(line, "declare ") || function_name(line) != symbol)
            result.append(line).append("\n");
    return result;
}

std::string with_inline_definitions(std::string_view ir) {
    return privatise(ir,
                     [](std::string_view line) { return starts_with(line, "define available_externally "); });
}

std::string with_private_functions(std::string_view ir) {
    return privatise(ir, [](std::string_view line) { return !defines_kernel(line); });
}

} // namespace clembed::generator
