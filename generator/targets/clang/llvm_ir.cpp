#include "targets/clang/llvm_ir.hpp"

namespace clembed::generator {
namespace {

std::string function_name(std::string_view line) {
    take_until(line, '@');
    return std::string(take_until(line, '('));
}

bool defines_kernel(std::string_view line) {
    const std::string_view head = take_until(line, '@');
    return starts_with(head, "define ") && contains(head, "_kernel ");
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

// A private function has neither another linkage nor a visibility.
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
        if (const std::string_view line = take_until(rest, '\n'); defines_kernel(line))
            kernels.push_back({function_name(line), required_size(ir, line)});
    return kernels;
}

Strings declared_functions(std::string_view ir) {
    Strings names;
    while (!ir.empty())
        if (const std::string_view line = take_until(ir, '\n'); starts_with(line, "declare "))
            names.push_back(function_name(line));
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
