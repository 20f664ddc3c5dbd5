#include "targets/nvidia/clang/program_ir.hpp"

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

} // namespace clembed::generator
