#include "backends/nvidia/clang/back_end_faults.hpp"

#include "backends/ir/types.hpp"
#include "backends/nvidia/clang/calls.hpp"
#include "backends/nvidia/clang/initialisers.hpp"
#include "backends/nvidia/clang/lanes.hpp"
#include "system/fill.hpp"

#include <map>
#include <set>

namespace clembed::generator {
namespace {

// A call of inline PTX. LLVM's back end cannot match patterns inside it, and ptxas still optimises it.
std::string as_assembly(std::string_view result, std::string_view type, std::string_view ptx,
                        std::string_view constraints, std::string_view operands) {
    return cat({result, " = call ", type, " asm \"", ptx, "\", \"", constraints, "\"(", operands,
                ") nounwind readnone"});
}

// Writes 64-bit rotations and shifts by a variable count as inline PTX. Up to LLVM 19, such a rotation is
// wrong for some counts, and the back end also combines two shifts into one. LLVM 22 gets such a shift wrong
// if its count has over 32 bits.
std::optional<std::string> without_long_rotation(const ir::Instruction& instruction,
                                                 const std::string& name) {
    const auto low_half = [&](std::string_view count) {
        return cat({name, " = trunc i64 ", count, " to i32\n"});
    };
    if (has_word("shl lshr", instruction.opcode) && starts_with(instruction.items[0], "i64 ") &&
        starts_with(instruction.items[1], "%"))
        return low_half(instruction.items[1]) +
               as_assembly(instruction.result, "i64",
                           instruction.opcode == "shl" ? "shl.b64 $0, $1, $2;" : "shr.u64 $0, $1, $2;",
                           "=l,l,r", cat({instruction.items[0], ", i32 ", name}));

    const std::optional<ir::Signature> call = instruction.call();
    if (!call || !has_word("llvm.fshl.i64 llvm.fshr.i64", call->name) ||
        !starts_with(call->operands[2].value, "%"))
        return std::nullopt;
    // In PTX, a shift by 64 gives 0.
    const char* counts = call->name == "llvm.fshl.i64" ? "and.b32 up, $3, 63; sub.u32 down, 64, up;"
                                                       : "and.b32 down, $3, 63; sub.u32 up, 64, down;";
    return low_half(call->operands[2].value) +
           as_assembly(
               instruction.result, "i64",
               cat({"{ .reg .b32 up, down; .reg .b64 high, low; ", counts,
                    " shl.b64 high, $1, up; shr.u64 low, $2, down; or.b64 $0, high, low; }"}),
               "=l,l,l,r",
               cat({call->operands[0].typed_value(), ", ", call->operands[1].typed_value(), ", i32 ", name}));
}

// Whether the back end miscompiles the instruction when its first operand comes from the opcode `origin`.
// `extractelement` counts too, since the back end follows a lane back to the instruction that computed it.
bool must_not_see(const ir::Instruction& instruction, std::string_view origin) {
    const std::string& second = instruction.items[1];
    // Up to LLVM 20, `(x & mask) >> n` becomes an unsigned extraction of bits, even for a signed shift.
    if (instruction.opcode == "ashr")
        return has_word("and extractelement", origin);
    // So does `(x >> n) & mask`, which then lacks the copies of the sign bit.
    if (instruction.opcode == "and" && !starts_with(second, "%") && has_word("ashr extractelement", origin))
        return true;
    // `(long)x << 31` can become a widening product with the int -2^31, and so get the wrong sign. The same
    // goes for a short and 2^15.
    if (instruction.opcode == "shl")
        return has_word("15 31", second);
    if (instruction.opcode == "mul")
        return has_word("32768 -32768 2147483648 -2147483648", second);
    // From LLVM 20 on, a change to a float's sign bit becomes an instruction that changes a NaN's other bits.
    return has_word("bitcast extractelement", origin) &&
           has_word("-2147483648 2147483647 -9223372036854775808 9223372036854775807", second);
}

// Passes each operand that must_not_see() reports through empty inline assembly, which hides its origin.
void hide_operands(ir::Function& function) {
    std::map<std::string, std::string> origins;
    for (const ir::Instruction& instruction : function.body)
        origins.emplace(instruction.result, instruction.opcode);
    function.rewrite("hidden", [&](const ir::Instruction& instruction, const std::string& name) {
        if (!has_word("ashr shl mul and or xor", instruction.opcode))
            return std::optional<std::string>();
        const ir::Operand first = ir::read_operand(instruction.items[0]);
        if (!has_word("i32 i64", first.type) || !must_not_see(instruction, origins[first.value]))
            return std::optional<std::string>();
        ir::Instruction changed = instruction;
        changed.items[0] = cat({first.type, " ", name});
        const char* constraints = first.type == "i32" ? "=r,0" : "=l,0";
        return std::optional(
            cat({as_assembly(name, first.type, "", constraints, first.typed_value()), "\n", changed.text()}));
    });
}

// LLVM 21 and 22 turn a sign-extended `shl nsw x, 31` into a wide product with a negative factor, which is
// wrong. Without `nsw` they do not. The same goes for 15 in 16 bits, and a variable count may become either.
void clear_flag_of_shift_into_sign(ir::Instruction& instruction) {
    if (instruction.opcode == "shl" &&
        (has_word("15 31", instruction.items[1]) || instruction.items[1][0] == '%'))
        ir::remove_words(instruction.flags, "nsw");
}

// Before LLVM 17, `unreachable` gives no instruction. ptxas then takes the code to run on into the next
// block, and may move a barrier to where only some work-items reach it.
std::optional<std::string> with_exit(const ir::Instruction& instruction, const std::string& /*name*/) {
    if (instruction.opcode != "unreachable")
        return std::nullopt;
    return "call void asm sideeffect \"exit;\", \"\"()\nunreachable";
}

// The back end turns a load of 128 bytes or more and its only store into a copying loop, at the place of the
// store. That is wrong if the source has changed in between, as when two `long16` are swapped. A `freeze`
// keeps the pair apart.
std::optional<std::string> with_large_value_held(const ir::Module& module, const ir::Instruction& store,
                                                 const std::string& name) {
    const ir::Operand value = store.opcode == "store" ? ir::read_operand(store.items[0]) : ir::Operand();
    if (!starts_with(value.value, "%") || ir::layout_of(module, value.type).size < 128)
        return std::nullopt;
    ir::Instruction changed = store;
    changed.items[0] = cat({value.type, " ", name});
    return cat({name, " = freeze ", store.items[0], "\n", changed.text()});
}

// LLVM 15 writes the result of a memmove between two address spaces into the source's space. Such blocks can
// overlap only if one pointer is generic and the source is not constant. Otherwise a memcpy will do.
std::optional<std::string> without_move_between_spaces(const ir::Instruction& instruction,
                                                       const std::string& name, std::string& declarations) {
    std::optional<ir::Signature> call = instruction.call();
    if (!call || !starts_with(call->name, "llvm.memmove.") ||
        call->operands[0].type == call->operands[1].type)
        return std::nullopt;
    ir::Operand& to = call->operands[0];
    ir::Operand& from = call->operands[1];
    const std::string& size_type = call->operands[2].type;
    std::string cast;
    if (from.type == "ptr addrspace(4)" || (to.type != "ptr" && from.type != "ptr")) {
        call->name = replace_all(call->name, "memmove", "memcpy");
    } else {
        ir::Operand& specific = to.type == "ptr" ? from : to;
        cast = cat({name, " = addrspacecast ", specific.typed_value(), " to ptr\n"});
        specific = {"ptr", specific.attributes, name};
        call->name = "llvm.memmove.p0.p0." + size_type;
    }
    declarations +=
        cat({"declare void @", call->name, "(", to.type, ", ", from.type, ", ", size_type, ", i1)\n"});
    return cast + instruction.text_as(*call);
}

// Rewrites conversions between `i1` and floats. Up to LLVM 19, `sitofp` of true gives 1.0 and not -1.0. Up to
// 22, a conversion to `i1` compares the float with 0, where it should truncate it.
std::optional<std::string> without_conversion_of_bit(const ir::Instruction& instruction,
                                                     const std::string& name) {
    if (!has_word("sitofp fptosi fptoui", instruction.opcode))
        return std::nullopt;
    const ir::Conversion conversion = ir::read_conversion(instruction);
    const std::string from = conversion.from.typed_value();
    if (conversion.from.type == "i1")
        return fill("{result} = select {from}, {to} -1.0, {to} 0.0",
                    {{"result", instruction.result}, {"from", from}, {"to", conversion.to}});
    if (conversion.to == "i1")
        return fill("{name} = fptosi {from} to i32\n{result} = icmp ne i32 {name}, 0",
                    {{"name", name}, {"from", from}, {"result", instruction.result}});
    return std::nullopt;
}

// Clears `nsw` and `nuw` on sums that are truncated. With them, the back end turns an index such as
// `(long)(int)(x + 1)` into `(long)(int)x + 1`, though the narrow sum can wrap.
void clear_flags_of_truncated_sums(ir::Function& function) {
    std::set<std::string> truncated;
    for (auto instruction = function.body.rbegin(); instruction != function.body.rend(); ++instruction) {
        if (instruction->opcode == "trunc") {
            truncated.insert(ir::read_conversion(*instruction).from.value);
        } else if (has_word("add sub or", instruction->opcode) && truncated.count(instruction->result) != 0) {
            ir::remove_words(instruction->flags, "nsw nuw");
            truncated.insert({ir::read_operand(instruction->items[0]).value, instruction->items[1]});
        }
    }
}

// With this attribute, the optimiser leaves an integer operation on a float's sign bit as it is. As `fneg` or
// `fabs`, it would change the other bits of a NaN on these GPUs.
constexpr std::string_view no_implicit_floats = "noimplicitfloat";

} // namespace

void avoid_optimiser_faults(ir::Module& module) {
    for (ir::Function& function : module.functions)
        if (function.is_defined())
            function.add_attribute(no_implicit_floats);
}

void avoid_back_end_faults(ir::Module& module) {
    // The attribute would also keep the back end from joining loads.
    module.remove_attribute(no_implicit_floats);
    pass_plain_values(module);
    pad_initialisers(module);
    split_integer_vectors(module);
    module.rewrite("rotation", &without_long_rotation);
    module.rewrite("bit", &without_conversion_of_bit);
    module.rewrite("exit", &with_exit);
    module.rewrite("held", [&](const ir::Instruction& instruction, const std::string& name) {
        return with_large_value_held(module, instruction, name);
    });
    std::string declarations;
    module.rewrite("moved", [&](const ir::Instruction& instruction, const std::string& name) {
        return without_move_between_spaces(instruction, name, declarations);
    });
    module.add(declarations);
    for (ir::Function& function : module.functions) {
        hide_operands(function);
        clear_flags_of_truncated_sums(function);
        for (ir::Instruction& instruction : function.body)
            clear_flag_of_shift_into_sign(instruction);
    }
}

} // namespace clembed::generator
