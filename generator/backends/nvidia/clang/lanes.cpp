#include "backends/nvidia/clang/lanes.hpp"

#include "backends/ir/types.hpp"

namespace clembed::generator {
namespace {

bool is_integer_vector(std::string_view type) {
    const auto vector = ir::as_vector(type);
    return vector && vector->element[0] == 'i';
}

std::string lane_type(const std::string& type) {
    const auto vector = ir::as_vector(type);
    return vector ? vector->element : type;
}

// One lane's value, if the vector is a constant: `<i32 1, i32 poison>`, `splat (i32 1)` or `zeroinitializer`.
std::optional<std::string> constant_in_lane(const std::string& vector, std::uint32_t lane) {
    if (starts_with(vector, "<"))
        return ir::read_operand(ir::items_in(ir::bracketed(vector)).at(lane)).value;
    if (starts_with(vector, "splat"))
        return ir::read_operand(ir::bracketed(vector)).value;
    return vector == "zeroinitializer" ? std::optional(vector) : std::nullopt;
}

// Writes the instructions for one lane after another, and gathers their results in a vector.
class LaneWriter {
public:
    LaneWriter(const ir::Instruction& instruction, const std::string& name)
        : instruction_(instruction), name_(name) {}

    /// The operand's value in a lane. A scalar has the same value in each.
    ir::Operand lane_of(const ir::Operand& operand, std::uint32_t lane) {
        if (!ir::as_vector(operand.type))
            return {operand.type, {}, operand.value};
        // A constant lane is written as a literal, since back_end_faults.cpp looks for certain constants.
        const std::optional<std::string> constant = constant_in_lane(operand.value, lane);
        return {lane_type(operand.type),
                {},
                constant ? *constant
                         : define(cat({"extractelement ", operand.typed_value(), ", i32 ", decimal(lane)}))};
    }

    /// Repeats the instruction's own opcode and flags on these operands.
    std::string repeat(std::string_view operands) {
        return define(
            ir::Instruction{"", instruction_.opcode, instruction_.flags, {std::string(operands)}, {}}.text());
    }

    std::string gather(const std::string& type, FunctionRef<std::string(std::uint32_t lane)> value_in) {
        const ir::Sequence vector = ir::as_vector(type).value();
        std::string gathered = "poison";
        for (std::uint32_t lane = 0; lane < vector.count; ++lane) {
            const std::string value = value_in(lane);
            gathered = define(cat({"insertelement ", type, " ", gathered, ", ", vector.element, " ", value,
                                   ", i32 ", decimal(lane)}),
                              lane + 1 == vector.count);
        }
        return text_;
    }

    std::string define(std::string_view operation, bool is_result = false) {
        std::string value = is_result ? instruction_.result : cat({name_, ".", decimal(count_++)});
        text_ += cat({value, " = ", operation, "\n"});
        return value;
    }

private:
    const ir::Instruction& instruction_;
    const std::string& name_;
    std::string text_;
    std::size_t count_ = 0;
};

// As in `add <2 x i8> %a, %b` or `icmp slt <2 x i8> %a, %b`.
std::optional<std::string> split_binary(const ir::Instruction& instruction, LaneWriter& out) {
    std::string_view first = instruction.items[0];
    const bool compares = instruction.opcode == "icmp";
    const std::string_view predicate = compares ? take_until(first, ' ') : "";
    const ir::Operand left = ir::read_operand(first);
    if (!is_integer_vector(left.type))
        return std::nullopt;
    const ir::Operand right{left.type, {}, instruction.items[1]};
    const std::string type = compares ? ir::vector_type(ir::as_vector(left.type)->count, "i1") : left.type;
    return out.gather(type, [&](std::uint32_t lane) {
        return out.repeat(cat(
            {predicate, " ", out.lane_of(left, lane).typed_value(), ", ", out.lane_of(right, lane).value}));
    });
}

// As in `zext <2 x i8> %a to <2 x i32>`. Conversions of floats are split too, since up to LLVM 17 the back
// end drops the conversion of a loaded `half8`.
std::optional<std::string> split_conversion(const ir::Instruction& instruction, LaneWriter& out) {
    const ir::Conversion conversion = ir::read_conversion(instruction);
    if (!ir::as_vector(conversion.to))
        return std::nullopt;
    return out.gather(conversion.to, [&](std::uint32_t lane) {
        return out.repeat(
            cat({out.lane_of(conversion.from, lane).typed_value(), " to ", lane_type(conversion.to)}));
    });
}

std::optional<std::string> split_select(const ir::Instruction& instruction, LaneWriter& out) {
    const std::string type = ir::read_operand(instruction.items[1]).type;
    if (!is_integer_vector(type))
        return std::nullopt;
    return out.gather(type, [&](std::uint32_t lane) {
        Strings operands;
        for (const std::string& item : instruction.items)
            operands.push_back(out.lane_of(ir::read_operand(item), lane).typed_value());
        return out.repeat(join(operands, ", "));
    });
}

// Splits an unaligned load of `char16`, as from a packed struct. LLVM 18 and 19 would load it as four aligned
// words.
std::optional<std::string> split_unaligned_load(const ir::Instruction& load, LaneWriter& out) {
    if (load.items[0] != "<16 x i8>" || leading_number(ir::terms_in(load.items.back()).back()) >= 16)
        return std::nullopt;
    return out.gather(load.items[0], [&](std::uint32_t lane) {
        const std::string address =
            out.define(cat({"getelementptr i8, ", load.items[1], ", i32 ", decimal(lane)}));
        return out.repeat(cat({"i8, ", ir::read_operand(load.items[1]).type, " ", address, ", align 1"}));
    });
}

std::optional<std::string> split_shuffle(const ir::Instruction& instruction, LaneWriter& out) {
    const ir::Operand first = ir::read_operand(instruction.items[0]);
    if (!is_integer_vector(first.type))
        return std::nullopt;
    const ir::Sequence from = ir::as_vector(first.type).value();
    const ir::Operand mask = ir::read_operand(instruction.items[2]);
    return out.gather(
        ir::vector_type(ir::as_vector(mask.type)->count, from.element), [&](std::uint32_t place) {
            // Where the mask has `poison`, any lane will do.
            const std::uint32_t lane = leading_number(constant_in_lane(mask.value, place).value_or("0"));
            return out.lane_of(ir::read_operand(instruction.items[lane / from.count]), lane % from.count)
                .value;
        });
}

// As in `call <2 x i8> @llvm.smax.v2i8(<2 x i8> %a, <2 x i8> %b)`. Adds the scalar form to `declarations`.
std::optional<std::string> split_intrinsic(const ir::Instruction& instruction, LaneWriter& out,
                                           std::string& declarations) {
    const std::optional<ir::Signature> call = instruction.call();
    const std::string stem = call ? call->name.substr(0, call->name.rfind('.')) : "";
    if (!call || !is_integer_vector(call->result_type) || !starts_with(stem, "llvm.") ||
        !has_word("abs smax smin umax umin ctpop ctlz cttz bswap bitreverse fshl fshr sadd.sat uadd.sat "
                  "ssub.sat usub.sat",
                  stem.substr(5)))
        return std::nullopt;
    const std::string element = lane_type(call->result_type);
    ir::Signature scalar{{}, element, cat({stem, ".", element}), {}, {}};
    for (const ir::Operand& operand : call->operands)
        scalar.operands.push_back({lane_type(operand.type)});
    declarations += cat({"declare ", scalar.text(), "\n"});
    return out.gather(call->result_type, [&](std::uint32_t lane) {
        for (std::size_t i = 0; i < scalar.operands.size(); ++i)
            scalar.operands[i] = out.lane_of(call->operands[i], lane);
        return out.repeat(scalar.text());
    });
}

} // namespace

void split_integer_vectors(ir::Module& module) {
    std::string declarations;
    module.rewrite("lane", [&](const ir::Instruction& instruction, const std::string& name) {
        LaneWriter out(instruction, name);
        if (has_word("add sub mul udiv sdiv urem srem shl lshr ashr and or xor icmp", instruction.opcode))
            return split_binary(instruction, out);
        if (has_word("trunc zext sext fptoui fptosi uitofp sitofp fpext", instruction.opcode))
            return split_conversion(instruction, out);
        if (instruction.opcode == "load")
            return split_unaligned_load(instruction, out);
        if (instruction.opcode == "select")
            return split_select(instruction, out);
        if (instruction.opcode == "shufflevector")
            return split_shuffle(instruction, out);
        return split_intrinsic(instruction, out, declarations);
    });
    module.add(declarations);
}

} // namespace clembed::generator
