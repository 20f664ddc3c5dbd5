#include "backends/nvidia/clang/initialisers.hpp"

#include "backends/ir/types.hpp"

namespace clembed::generator {
namespace {

bool is_vector_of_three(std::string_view type) {
    const auto vector = ir::as_vector(type);
    return vector && vector->count == 3;
}

std::string padded_type(const ir::Module& module, std::string_view type) {
    if (!ir::has_part(module, type, &is_vector_of_three))
        return std::string(type);
    if (const auto vector = ir::as_vector(type))
        return ir::vector_type(4, vector->element);
    if (const auto array = ir::as_array(type))
        return cat({"[", decimal(array->count), " x ", padded_type(module, array->element), "]"});
    type = ir::resolved(module, type);
    Strings members = ir::items_in(ir::bracketed(type));
    for (std::string& member : members)
        member = padded_type(module, member);
    return starts_with(type, "<") ? cat({"<{ ", join(members, ", "), " }>"})
                                  : cat({"{ ", join(members, ", "), " }"});
}

std::string padded_value(const ir::Module& module, std::string_view type, const std::string& value) {
    const bool is_list = contains("<[{", value.substr(0, 1)); // Else `zeroinitializer` or the like.
    if (!is_list || !ir::has_part(module, type, &is_vector_of_three))
        return value;
    Strings parts;
    for (const std::string& item : ir::items_in(ir::bracketed(value))) {
        const ir::Operand part = ir::read_operand(item);
        parts.push_back(
            cat({padded_type(module, part.type), " ", padded_value(module, part.type, part.value)}));
    }
    if (const auto vector = ir::as_vector(type))
        parts.push_back(vector->element + " zeroinitializer");
    const std::size_t bracket = starts_with(value, "<{") ? 2 : 1;
    return cat({value.substr(0, bracket), join(parts, ", "), value.substr(value.size() - bracket)});
}

} // namespace

void pad_initialisers(ir::Module& module) {
    for (ir::Variable& variable : module.variables) {
        variable.value = padded_value(module, variable.type, variable.value);
        variable.type = padded_type(module, variable.type);
    }
}

} // namespace clembed::generator
