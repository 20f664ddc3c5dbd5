#include "core/model/standard_macros.hpp"

#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

constexpr std::string_view constants =
    "NULL MAXFLOAT HUGE_VAL HUGE_VALF INFINITY NAN CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX "
    "SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX MAX_WORK_DIM";

} // namespace

bool is_standard_macro(std::string_view name) {
    std::string_view limit = name;
    if (has_word("FLT DBL HALF", take_until(limit, '_')))
        return has_word(float_limits, limit);
    const bool has_suffix = ends_with(name, "_F") || ends_with(name, "_H");
    return has_word(constants, name) ||
           has_word(math_constants, name.substr(0, name.size() - (has_suffix ? 2 : 0))) ||
           starts_with(name, "FP_FAST_FMA") || starts_with(name, "FP_ILOGB") || starts_with(name, "CLK_");
}

} // namespace clembed::core
