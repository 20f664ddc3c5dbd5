#include "core/model/standard_macros.hpp"

#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

constexpr std::string_view constants =
    "NULL MAXFLOAT HUGE_VAL HUGE_VALF INFINITY NAN CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX "
    "SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX MAX_WORK_DIM M_E M_E_F "
    "M_E_H";

// Each also stands for its forms with _F and _H.
constexpr std::string_view math_constants =
    "M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2";

// Each follows FLT_, DBL_ and HALF_.
constexpr std::string_view float_limits =
    "DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP RADIX MAX MIN EPSILON";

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
