#include "backends/spirv/translator_input.hpp"

#include "backends/common/diagnostics.hpp"
#include "backends/ir/types.hpp"

namespace clembed::generator {
namespace {

// Before SPIR-V 1.4, a choice between vectors needs a vector as its condition. The translator does not see
// to that.
std::optional<std::string> with_vector_condition(const ir::Instruction& select, const std::string& name) {
    if (select.opcode != "select" || ir::read_operand(select.items[0]).type != "i1")
        return std::nullopt;
    const auto vector = ir::as_vector(ir::read_operand(select.items[1]).type);
    if (!vector)
        return std::nullopt;
    const std::string type = ir::vector_type(vector->count, "i1");
    ir::Instruction changed = select;
    changed.items[0] = cat({type, " ", name, ".all"});
    return cat({name, ".one = insertelement ", type, " undef, ", select.items[0], ", i32 0\n", //
                name, ".all = shufflevector ", type, " ", name, ".one, ", type, " undef, ",
                ir::vector_type(vector->count, "i32"), " zeroinitializer\n", changed.text()});
}

// Gives printf a pointer to the first character of its format. From opaque pointers the translator would
// make one to the whole array, which SPIR-V's own tools refused until lately.
std::optional<std::string> with_character_format(const ir::Instruction& instruction,
                                                 const std::string& name) {
    std::optional<ir::Signature> call = instruction.call();
    if (!call || call->name != "printf" || !starts_with(call->operands.at(0).type, "ptr") ||
        !starts_with(call->operands[0].value, "@"))
        return std::nullopt;
    const std::string format = call->operands[0].typed_value();
    call->operands[0].value = name;
    return cat({name, " = getelementptr i8, ", format, ", i64 0\n", instruction.text_as(*call)});
}

// In SPIR-V the IDs and sizes are vectors of three, and a lane beyond them is undefined. In OpenCL C, a
// further dimension has the ID 0 and the size 1.
std::optional<std::string> with_checked_dimension(const ir::Instruction& instruction,
                                                  const std::string& name) {
    std::optional<ir::Signature> call = instruction.call();
    const std::string function = call ? plain_name(call->name) : "";
    const bool is_id = has_word("get_global_id get_local_id get_group_id get_global_offset", function);
    const bool is_size =
        has_word("get_global_size get_local_size get_enqueued_local_size get_num_groups", function);
    if (!call || !(is_id || is_size) || has_word("0 1 2", call->operands.at(0).value))
        return std::nullopt;
    const std::string dimension = call->operands[0].typed_value();
    const std::string& type = call->result_type;
    call->operands[0].value = name + ".dimension";
    return cat({name,
                ".exists = icmp ult ",
                dimension,
                ", 3\n", //
                name,
                ".dimension = select i1 ",
                name,
                ".exists, ",
                dimension,
                ", i32 0\n", //
                name,
                " = call ",
                call->text(),
                "\n", //
                instruction.result,
                " = select i1 ",
                name,
                ".exists, ",
                type,
                " ",
                name,
                ", ",
                type,
                is_id ? " 0" : " 1"});
}

} // namespace

void prepare_for_translator(ir::Module& module) {
    module.rewrite("condition", &with_vector_condition);
    module.rewrite("format", &with_character_format);
    module.rewrite("query", &with_checked_dimension);
}

} // namespace clembed::generator
