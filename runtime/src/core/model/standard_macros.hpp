#pragma once

#include <string_view>

namespace clembed::core {

/// Space-separated. Each also has forms with the suffixes _F and _H.
inline constexpr std::string_view math_constants =
    "M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2";

/// Space-separated. Each follows FLT_, DBL_ and HALF_, as in FLT_MAX.
inline constexpr std::string_view float_limits =
    "DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP RADIX MAX MIN EPSILON";

/// Whether it is one of the constants, such as M_PI_F, that a driver's own header defines as a macro.
bool is_standard_macro(std::string_view name);

} // namespace clembed::core
