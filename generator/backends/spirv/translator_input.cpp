#include "backends/spirv/translator_input.hpp"

#include "backends/common/diagnostics.hpp"
#include "backends/ir/types.hpp"
#include "system/fill.hpp"

#include <utility>

namespace clembed::generator {
namespace {

// Before SPIR-V 1.4, a `select` between vectors needs a vector as its condition. llvm-spirv would keep a
// scalar one, so this copies it to each lane.
std::optional<std::string> with_vector_condition(const ir::Instruction& select, const std::string& name) {
    if (select.opcode != "select" || ir::read_operand(select.items[0]).type != "i1")
        return std::nullopt;
    const auto vector = ir::as_vector(ir::read_operand(select.items[1]).type);
    if (!vector)
        return std::nullopt;
    const std::string type = ir::vector_type(vector->count, "i1");
    ir::Instruction changed = select;
    changed.items[0] = cat({type, " ", name, ".all"});
    return fill("{name}.one = insertelement {type} undef, {condition}, i32 0\n"
                "{name}.all = shufflevector {type} {name}.one, {type} undef, <{lanes} x i32> "
                "zeroinitializer\n",
                {{"name", name},
                 {"type", type},
                 {"condition", select.items[0]},
                 {"lanes", decimal(vector->count)}}) +
           changed.text();
}

// Passes printf a pointer to the first character of its format. With opaque pointers, llvm-spirv would pass a
// pointer to the whole array, which older releases of spirv-val refuse.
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

// Guards a call such as get_global_id(n) against n > 2. In OpenCL C such a dimension has the ID 0 and the
// size 1, but in SPIR-V the result is undefined.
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
    call->operands[0].value = name + ".dimension";
    return fill("{name}.exists = icmp ult {dimension}, 3\n"
                "{name}.dimension = select i1 {name}.exists, {dimension}, i32 0\n"
                "{name} = call {call}\n"
                "{result} = select i1 {name}.exists, {type} {name}, {type} {otherwise}",
                {{"name", name},
                 {"dimension", dimension},
                 {"call", call->text()},
                 {"result", instruction.result},
                 {"type", call->result_type},
                 {"otherwise", is_id ? "0" : "1"}});
}

// Clang copies a partly initialised private array of vectors from a variable `@constinit` that it puts in the
// private address space, where SPIR-V has no variables outside functions. This stores the value instead.
std::optional<std::string> storing_initialiser(const ir::Variable& initialiser,
                                               const ir::Instruction& instruction, const std::string& name) {
    const std::optional<ir::Signature> call = instruction.call();
    if (!call || !starts_with(call->name, "llvm.memcpy.") ||
        !has_word(call->operands[1].value, "@" + initialiser.name))
        return std::nullopt;
    const ir::Operand& to = call->operands[0];
    const std::string pointer = starts_with(to.type, "ptr") ? to.type : initialiser.type + to.type.substr(2);
    return cat({name, " = bitcast ", to.typed_value(), " to ", pointer, "\nstore ", initialiser.type, " ",
                initialiser.value, ", ", pointer, " ", name, ", align ", decimal(to.alignment())});
}

void prepare_variables(ir::Module& module) {
    std::vector<ir::Variable> kept;
    for (ir::Variable& variable : std::exchange(module.variables, {})) {
        // A `local` variable must have no initialiser. If a constant holds an `undef` of the same type, the
        // translator gives it one. It does not for `poison`.
        if (variable.value == "undef")
            variable.value = "poison";
        if (starts_with(variable.name, "constinit") && join(variable.qualifiers, " ") == "private global")
            module.rewrite(variable.name, [&](const ir::Instruction& instruction, const std::string& name) {
                return storing_initialiser(variable, instruction, name);
            });
        else
            kept.push_back(std::move(variable));
    }
    module.variables = std::move(kept);
}

} // namespace

void prepare_for_translator(ir::Module& module) {
    prepare_variables(module);
    module.rewrite("condition", &with_vector_condition);
    module.rewrite("format", &with_character_format);
    module.rewrite("query", &with_checked_dimension);
}

} // namespace clembed::generator
