#include "backends/nvidia/clang/ptxas_faults.hpp"

#include "backends/nvidia/ptx/ptx.hpp"

#include <optional>

namespace clembed::generator {
namespace {

// Each remedy gets a line and its words: the instruction, and then its operands.
using Remedy = std::optional<std::string> (*)(std::string_view line, const Strings& words);

// ptxas negates the 16-bit number -32768 to +32768, where it should wrap round to itself. So this negates in
// 32 bits and truncates, which costs nothing on a GPU with 32-bit registers.
std::optional<std::string> negating_in_32_bits(std::string_view /*line*/, const Strings& words) {
    if (!has_word("neg.s16 abs.s16 sub.s16", words[0]))
        return std::nullopt;
    std::string text = "\t{ .reg .s32 %wide<3>;";
    Strings registers{"%wide0"};
    for (auto operand = words.begin() + 2; operand != words.end(); ++operand)
        text += cat({" cvt.s32.s16 ", registers.emplace_back("%wide" + decimal(registers.size())), ", ",
                     *operand, ";"});
    return cat({text, " ", replace_all(words[0], ".s16", ".s32"), " ", join(registers, ", "),
                "; cvt.u16.u32 ", words[1], ", %wide0; }"});
}

// LLVM calls its untyped registers of 16, 32 and 64 bits %rs1, %r1 and %rd1. Any other operand gives 0.
std::uint32_t bits_of_register(std::string_view operand) {
    return starts_with(operand, "%rs")   ? 16
           : starts_with(operand, "%rd") ? 64
           : starts_with(operand, "%r")  ? 32
                                         : 0;
}

// `st.b8 [p], %r1` must store the low byte of %r1. If a float operation wrote %r1, ptxas converts that float
// to an integer instead. So the register is cut to size first.
std::optional<std::string> storing_whole_registers(std::string_view line, const Strings& words) {
    if (!starts_with(words[0], "st."))
        return std::nullopt;
    const std::uint32_t stored_bits = leading_number(words[0].substr(words[0].rfind('.') + 2));
    const std::string_view start = take_until(line, ']');
    const bool is_vector = contains(line, "{");
    Strings values = ptx_words(replace_all(replace_all(line, "{", ""), "}", ""));
    std::string cuts;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::uint32_t bits = bits_of_register(values[i]);
        if (bits <= stored_bits)
            continue;
        const std::string cut = "%cut" + decimal(i);
        cuts += cat({" cvt.u", decimal(stored_bits), ".u", decimal(bits), " ", cut, ", ", values[i], ";"});
        values[i] = cut;
    }
    if (cuts.empty())
        return std::nullopt;
    return cat({"\t{ .reg .u32 %cut<", decimal(values.size()), ">;", cuts, start, "], ", is_vector ? "{" : "",
                join(values, ", "), is_vector ? "}" : "", "; }"});
}

// For `ld.const.u64 %rd1, [table+8]`, ptxas can drop the high half of the table's address. It keeps an
// address that is in a register whole.
std::optional<std::string> loading_through_a_register(std::string_view line, const Strings& words) {
    if (!starts_with(words[0], "ld.const."))
        return std::nullopt;
    const std::string_view start = take_until(line, '[');
    const std::string_view variable = line.substr(0, line.find_first_of("+]"));
    if (starts_with(variable, "%") || is_digit(variable.front()))
        return std::nullopt;
    return cat({"\t{ .reg .b64 %address; mov.u64 %address, ", variable, ";", start, "[%address",
                line.substr(variable.size()), " }"});
}

// After `bfe.s32` has taken a signed byte or short from a register, ptxas converts it to a float as a signed
// number, even if the conversion is unsigned. It makes such a `bfe` of `ld.param.s16` too, but not of a
// `cvt`.
std::optional<std::string> extending_sign_by_conversion(std::string_view /*line*/, const Strings& words) {
    const auto extended = [&](std::string_view field, std::string_view bits) {
        return cat({"\t{ .reg .u32 %field; ", field, "; cvt.s", decimal(bits_of_register(words[1])), ".s",
                    bits, " ", words[1], ", %field; }"});
    };
    if (has_word("ld.param.s8 ld.param.s16", words[0])) {
        const std::string bits = words[0].substr(words[0].rfind('s') + 1);
        return extended(cat({"ld.param.u", bits, " %field, [", words[2], "]"}), bits);
    }
    if (words[0] == "bfe.s32" && has_word("0 8 16 24", words[3]) && has_word("8 16", words[4]) &&
        leading_number(words[3]) + leading_number(words[4]) <= 32)
        return extended(cat({"shr.u32 %field, ", words[2], ", ", words[3]}), words[4]);
    return std::nullopt;
}

std::string with_remedy(std::string_view line) {
    const Strings words = ptx_words(line);
    for (const Remedy remedy : {negating_in_32_bits, storing_whole_registers, loading_through_a_register,
                                extending_sign_by_conversion})
        if (const std::optional<std::string> changed = words.size() > 2 ? remedy(line, words) : std::nullopt)
            return *changed;
    return std::string(line);
}

} // namespace

std::string avoid_ptxas_faults(std::string_view ptx) {
    std::string result;
    while (!ptx.empty())
        result.append(with_remedy(take_until(ptx, '\n'))).append("\n");
    return result;
}

} // namespace clembed::generator
