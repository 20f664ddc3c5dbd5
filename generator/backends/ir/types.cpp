#include "backends/ir/types.hpp"

#include <algorithm>

namespace clembed::generator::ir {
namespace {

Sequence read_sequence(std::string_view type) {
    std::string_view inside = bracketed(type);
    const std::uint32_t count = leading_number(take_until(inside, ' '));
    take_until(inside, ' ');
    return {count, std::string(inside)};
}

bool is_packed_struct(std::string_view type) {
    return starts_with(type, "<{") && ends_with(type, ">");
}

bool is_struct(std::string_view type) {
    return is_packed_struct(type) || (starts_with(type, "{") && ends_with(type, "}"));
}

std::uint64_t rounded_up(std::uint64_t size, std::uint64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

Layout naturally_aligned(std::uint64_t least_size) {
    std::uint64_t size = 1;
    while (size < least_size)
        size *= 2;
    return {size, size};
}

std::uint32_t bits_of_scalar(std::string_view type) {
    return type[0] == 'i' ? leading_number(type.substr(1)) : type == "half" ? 16 : type == "float" ? 32 : 64;
}

} // namespace

std::optional<Sequence> as_vector(std::string_view type) {
    const bool is_vector = starts_with(type, "<") && ends_with(type, ">") && is_digit(type[1]);
    return is_vector ? std::optional(read_sequence(type)) : std::nullopt;
}

std::optional<Sequence> as_array(std::string_view type) {
    return starts_with(type, "[") && ends_with(type, "]") ? std::optional(read_sequence(type)) : std::nullopt;
}

std::string vector_type(std::uint32_t lanes, std::string_view element) {
    return cat({"<", decimal(lanes), " x ", element, ">"});
}

std::string_view resolved(const Module& module, std::string_view type) {
    const auto named = module.types.find(std::string(type));
    return named == module.types.end() ? type : named->second;
}

bool has_part(const Module& module, std::string_view type, FunctionRef<bool(std::string_view)> wanted) {
    if (wanted(type))
        return true;
    type = resolved(module, type);
    if (const auto array = as_array(type))
        return has_part(module, array->element, wanted);
    const Strings members = is_struct(type) ? items_in(bracketed(type)) : Strings();
    return std::any_of(members.begin(), members.end(),
                       [&](const std::string& member) { return has_part(module, member, wanted); });
}

Layout layout_of(const Module& module, std::string_view type) {
    type = resolved(module, type);
    if (const auto vector = as_vector(type))
        return naturally_aligned(vector->count * layout_of(module, vector->element).size);
    if (const auto array = as_array(type)) {
        const Layout element = layout_of(module, array->element);
        return {array->count * element.size, element.alignment};
    }
    if (!is_struct(type))
        return naturally_aligned((bits_of_scalar(type) + 7) / 8);

    Layout whole;
    for (const std::string& member : items_in(bracketed(type))) {
        const Layout part = layout_of(module, member);
        const std::uint64_t alignment = is_packed_struct(type) ? 1 : part.alignment;
        whole = {rounded_up(whole.size, alignment) + part.size, std::max(whole.alignment, alignment)};
    }
    return {rounded_up(whole.size, whole.alignment), whole.alignment};
}

} // namespace clembed::generator::ir
