#include "targets/nvidia/clang/program_ir.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// Only instructions are indented, so this leaves the program's string literals alone.
bool is_instruction(std::string_view line) {
    return starts_with(line, "  ");
}

template <typename Predicate>
bool any_instruction(std::string_view ir, Predicate holds) {
    while (!ir.empty())
        if (const std::string_view line = take_until(ir, '\n'); is_instruction(line) && holds(line))
            return true;
    return false;
}

template <typename Change>
std::string with_each_line(std::string_view ir, Change change) {
    std::string result;
    while (!ir.empty())
        result.append(change(take_until(ir, '\n'))).append("\n");
    return result;
}

// An operand of memset or memcpy: `ptr addrspace(4) noundef align 4 dereferenceable(12) @table`, or `i64 12`.
struct MemoryOperand {
    std::string typed_value;
    std::uint32_t number = 0; ///< The alignment of a pointer, or else the value.

    explicit MemoryOperand(std::string_view text) {
        const Strings words = split(text, ' ');
        const bool has_space = starts_with(words.at(1), "addrspace(");
        typed_value = cat({words[0], " ", has_space ? words[1] + " " : "", words.back()});
        const auto align = std::find(words.begin(), words.end() - 1, "align");
        number = leading_number(align == words.end() - 1 ? words.back() : align[1]);
    }
};

std::string as_element_store(std::string_view line, const std::string& temporary) {
    constexpr std::uint32_t most_bytes = 256;
    const bool fills = contains(line, " @llvm.memset.p0.");
    const std::size_t end = line.find(", i1 false)");
    if (!is_instruction(line) || end == line.npos || !(fills || contains(line, " @llvm.memcpy.p0.")))
        return std::string(line);
    const Strings operands = split(line.substr(0, end).substr(line.find('(') + 1), ',');
    if (operands.size() != 3)
        return std::string(line);
    const MemoryOperand to(operands[0]);
    const MemoryOperand from(operands[1]);
    const std::uint32_t size = MemoryOperand(operands[2]).number;
    const std::uint32_t width = std::min({to.number, fills ? 16 : from.number, 16U});
    if (width < 4 || size == 0 || size > most_bytes || size % width != 0 ||
        (fills && from.typed_value != "i8 0"))
        return std::string(line);

    const std::string type = cat({"[", decimal(size / width), " x ",
                                  width == 4   ? "i32"
                                  : width == 8 ? "i64"
                                               : "<4 x i32>",
                                  "]"});
    const std::string aligned = ", align " + decimal(width);
    const std::string load = cat({"  ", temporary, " = load ", type, ", ", from.typed_value, aligned, "\n"});
    return cat({fills ? "" : load, "  store ", type, " ", fills ? "zeroinitializer" : temporary, ", ",
                to.typed_value, aligned});
}

} // namespace

bool limits_contraction(std::string_view ir) {
    return any_instruction(ir, [](std::string_view line) {
        const bool is_arithmetic =
            contains(line, " = fmul ") || contains(line, " = fadd ") || contains(line, " = fsub ");
        return is_arithmetic && !contains(line, " contract ") && !contains(line, " fast ");
    });
}

std::string with_inlinable_calls(std::string_view ir) {
    const bool has_images = contains(ir, "!\"read_only\"") || contains(ir, "!\"write_only\"");
    if (!has_images && !any_instruction(ir, [](std::string_view line) { return contains(line, "_kernel "); }))
        return std::string(ir);
    return with_each_line(ir, [](std::string_view line) {
        return starts_with(line, "attributes ") ? replace_all(line, " noinline ", " ") : std::string(line);
    });
}

std::string without_reassociation(std::string_view ir) {
    return with_each_line(ir, [](std::string_view line) {
        if (starts_with(line, "attributes "))
            return replace_all(line, " \"unsafe-fp-math\"=\"true\"", "");
        if (!is_instruction(line) || contains(line, " asm "))
            return std::string(line);
        return replace_all(replace_all(line, " reassoc ", " "), " fast ",
                           " nnan ninf nsz arcp contract afn ");
    });
}

std::string with_element_stores(std::string_view ir) {
    std::size_t lines = 0;
    return with_each_line(
        ir, [&](std::string_view line) { return as_element_store(line, "%copied." + decimal(++lines)); });
}

} // namespace clembed::generator
