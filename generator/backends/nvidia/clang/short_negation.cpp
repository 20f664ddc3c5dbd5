#include "backends/nvidia/clang/short_negation.hpp"

#include "backends/nvidia/ptx/ptx.hpp"

namespace clembed::generator {
namespace {

// The words are the instruction, its result and its operands.
std::string in_32_bits(const Strings& words) {
    std::string text = "\t{ .reg .s32 %wide<3>;";
    Strings registers{"%wide0"};
    for (auto operand = words.begin() + 2; operand != words.end(); ++operand)
        text += cat({" cvt.s32.s16 ", registers.emplace_back("%wide" + decimal(registers.size())), ", ",
                     *operand, ";"});
    return cat({text, " ", replace_all(words[0], ".s16", ".s32"), " ", join(registers, ", "),
                "; cvt.u16.u32 ", words[1], ", %wide0; }"});
}

} // namespace

std::string with_wide_negations(std::string_view ptx) {
    std::string result;
    while (!ptx.empty()) {
        const std::string_view line = take_until(ptx, '\n');
        const Strings words = contains(line, ".s16") ? ptx_words(line) : Strings();
        const bool negates = (words.size() == 3 && has_word("neg.s16 abs.s16", words[0])) ||
                             (words.size() == 4 && words[0] == "sub.s16");
        result.append(negates ? in_32_bits(words) : std::string(line)).append("\n");
    }
    return result;
}

} // namespace clembed::generator
