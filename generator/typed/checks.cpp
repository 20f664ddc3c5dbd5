#include "typed/checks.hpp"

#include "system/fill.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

struct LayoutFact {
    std::string subject;   ///< `Step.dt`.
    std::string statement; ///< `is a float at byte 4`.
    std::string condition; ///< A constant expression of OpenCL C.
};

void add_enumerators(const Type& type, std::vector<LayoutFact>& facts) {
    for (const Enumerator& each : type.enumerators)
        facts.push_back({each.name, "is " + each.value,
                         cat({"(ulong)", each.name, " == (ulong)", each.value,
                              starts_with(each.value, "-") ? "L" : "UL"})});
}

// That each lane has the same size, and is floating-point or not. _Generic would say more, but on NVIDIA's
// compiler no member matches any type. Without cl_khr_fp16 no expression may be a half, and none may be an
// atomic.
std::string number_condition(const Type& type, const std::string& value) {
    if (!type.is_number() || starts_with(type.name, "half") || starts_with(type.spelling, "atomic_"))
        return {};
    const std::string lane = type.kind == Type::Kind::vector ? value + ".s0" : value;
    const std::string scalar = type.name.substr(0, type.name.find_first_of("12348"));
    return cat({" && sizeof(", lane, ") == sizeof(", scalar, ") && CLEMBED_IS_FLOAT(", lane, ", ",
                has_word("float double", scalar) ? "1" : "0", ")"});
}

std::vector<LayoutFact> layout_facts(const Type& type) {
    // For a number too, since a text may define `float` as `double`.
    std::vector<LayoutFact> facts{{type.name, cat({"has ", decimal(type.size), " bytes"}),
                                   cat({"sizeof(", type.spelling, ") == ", decimal(type.size)})}};
    add_enumerators(type, facts);
    const std::size_t own = facts.size();
    for (const NestedMember& member : nested_members(type)) {
        const std::string value = cat({"((", type.spelling, "*)0)->", member.path});
        std::string condition =
            cat({"CLEMBED_AT(", type.spelling, ", ", member.path, ", ", decimal(member.offset),
                 ") && sizeof(", value, ") == ", decimal(member.size)});
        condition += number_condition(*member.type, value + brackets(member.extents, true));
        facts.push_back(
            {cat({type.name, ".", member.path}),
             cat({"is ",
                  member.type->is_number() ? cat({"a ", member.type->name, brackets(member.extents), " "})
                                           : "",
                  "at byte ", decimal(member.offset)}),
             condition});
        add_enumerators(*member.type, facts);
    }
    // A changed member says more than the changed size that follows from it.
    std::rotate(facts.begin(), facts.begin() + static_cast<std::ptrdiff_t>(own), facts.end());
    return facts;
}

Strings statements_of(const KernelSignature& kernel) {
    Strings statements{cat({"it has ", decimal(kernel.arguments.size()), " arguments"})};
    for (const Argument& argument : kernel.arguments) {
        statements.push_back(cat({"it has the argument `", argument.spelling, " ", argument.name, "`"}));
        for (const LayoutFact& fact :
             argument.type ? layout_facts(*argument.type) : std::vector<LayoutFact>())
            statements.push_back(cat({fact.subject, " ", fact.statement}));
    }
    statements.emplace_back("there is nothing more");
    return statements;
}

std::string as_word(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char c) { return !is_word_character(c); }, '_');
    return text;
}

// An array of negative size is an error in every version of OpenCL C, and the message has the array's name.
std::string type_checks(const Type& type) {
    std::string arrays;
    std::size_t count = 0;
    for (const LayoutFact& fact : layout_facts(type))
        arrays += cat({"typedef char TYPED_header_differs_at_", as_word(fact.subject), "_", decimal(++count),
                       "_of_", as_word(type.spelling), "[", fact.condition, " ? 1 : -1];\n"});
    return fill("#ifndef {guard}\n#define {guard}\n{arrays}#endif\n",
                {{"guard", "CLEMBED_CHECKED_" + as_word(type.spelling)}, {"arrays", arrays}});
}

// The checks must add no warning to the log, nor an error under -Werror. The class of type 8 is
// floating-point.
constexpr std::string_view check_macros = R"(

#line 1 "<checks of TYPED>"
#ifndef CLEMBED_AT
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#define CLEMBED_AT(type, member, offset) (__builtin_offsetof(type, member) == offset)
#define CLEMBED_IS_FLOAT(value, is_float) ((__builtin_classify_type(value) == 8) == is_float)
#else
#define CLEMBED_AT(type, member, offset) 1
#define CLEMBED_IS_FLOAT(value, is_float) 1
#endif
#endif
)";

} // namespace

std::optional<std::pair<std::string, std::string>> first_difference(const KernelSignature& one,
                                                                    const KernelSignature& other) {
    const Strings first = statements_of(one);
    const Strings second = statements_of(other);
    const auto [left, right] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
    return left == first.end() ? std::nullopt : std::optional(std::pair(*left, *right));
}

KernelChecks checks_of(const Signatures& signatures) {
    KernelChecks checks;
    for (const KernelSignature& kernel : signatures) {
        Strings parts{std::string(check_macros)};
        Strings types;
        for (const Argument& argument : kernel.arguments) {
            types.push_back(argument.spelling);
            if (argument.type)
                add_once(parts, type_checks(*argument.type));
        }
        // A second declaration is an error if its types are not those of the definition.
        parts.push_back(
            cat({"__kernel void ", kernel.name, "(", types.empty() ? "void" : join(types, ", "), ");\n"}));
        checks.push_back({kernel.unit, kernel.name, join(parts, "")});
    }
    return checks;
}

} // namespace clembed::generator
