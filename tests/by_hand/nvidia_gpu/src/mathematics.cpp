// The mathematical functions, against OpenCL's error bounds. The reference is the host's long double.
#include "comparison.hpp"
#include "numbers.hpp"

#include <sstream>

namespace {

using Real = long double;
constexpr size_t calls = 3 * 8192; // An item makes a scalar call, and one of two lanes.
constexpr Real pi = 3.14159265358979323846264338327950288L;
constexpr Real no_number = std::numeric_limits<Real>::quiet_NaN();

struct Call {
    Real x, y, z;
    int n;
};

struct Function {
    double ulps;
    Real (*reference)(const Call&);
    /// For a function whose bound is absolute: the size at which an ulp is taken, if the result is smaller.
    Real (*scale)(const Call&) = nullptr;
};

Real sin_pi(Real x) {
    const Real turn = std::remainder(x, 2);
    const Real near_zero = std::abs(turn) > 0.5 ? std::copysign(1, turn) - turn : turn;
    return near_zero == 0 ? std::copysign(0, x) : std::sin(pi * near_zero);
}

Real cos_pi(Real x) {
    return std::sin(pi * (0.5L - std::abs(std::remainder(x, 2))));
}

Real root(const Call& c) {
    const Real size = std::pow(std::abs(c.x), 1.0L / c.n);
    return c.n % 2 != 0 ? std::copysign(size, c.x) : c.n == 0 || c.x < 0 ? no_number : size;
}

Real positive_power(const Call& c) {
    const bool undefined = !(c.x >= 0) || std::isnan(c.y) || (c.x == 1 && std::isinf(c.y)) ||
                           (c.y == 0 && (c.x == 0 || std::isinf(c.x)));
    return undefined ? no_number : std::pow(std::abs(c.x), c.y);
}

Real quotient_bits(const Call& c) {
    const Real reduced = std::fmod(c.x, 128 * c.y);
    const Real quotient = std::rint((reduced - std::remainder(reduced, c.y)) / c.y);
    return std::isnan(quotient) ? 0 : std::fmod(quotient, 128) + 0;
}

Real gamma_sign(const Call& c) {
    const bool has_none = std::isnan(c.x) || (c.x <= 0 && c.x == std::floor(c.x));
    return has_none ? 0 : c.x < 0 && std::fmod(std::floor(c.x), 2) != 0 ? -1 : 1;
}

Real length_of(const Call& c) {
    return std::sqrt(c.x * c.x + c.y * c.y + c.z * c.z);
}

Real direction(const Call& c) {
    const auto unit = [](Real v) { return std::isinf(v) ? std::copysign(1.0L, v) : 0 * v; };
    const Call v = std::isinf(length_of(c)) ? Call{unit(c.x), unit(c.y), unit(c.z), 0} : c;
    return length_of(v) == 0 ? v.x : v.x / length_of(v);
}

Real smooth(const Call& c) {
    const Real t = std::fmin(std::fmax((c.x + 1) / 4, 0), 1);
    return t * t * (3 - 2 * t);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define OF(expression) [](const Call& c) -> Real { return expression; }
#define UNARY(name, ulps)                                                                                    \
    {                                                                                                        \
#name, {                                                                                             \
            ulps, OF(std::name(c.x))                                                                         \
        }                                                                                                    \
    }
#define BINARY(name, ulps)                                                                                   \
    {                                                                                                        \
#name, {                                                                                             \
            ulps, OF(std::name(c.x, c.y))                                                                    \
        }                                                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

// The OpenCL C specification's table "ULP values for single precision built-in math functions". A kernel that
// is not listed must give the source build's bits. lgamma has no bound, so it gets tgamma's, as an absolute
// one.
// clang-format off
const std::map<std::string, Function> functions{
    UNARY(acos, 4), UNARY(acosh, 4), UNARY(asin, 4), UNARY(asinh, 4), UNARY(atan, 5), UNARY(atanh, 5),
    UNARY(cbrt, 2), UNARY(cos, 4), UNARY(cosh, 4), UNARY(erf, 16), UNARY(erfc, 16), UNARY(exp, 3),
    UNARY(exp2, 3), UNARY(expm1, 3), UNARY(log, 3), UNARY(log10, 3), UNARY(log1p, 2), UNARY(log2, 3),
    UNARY(logb, 0), UNARY(round, 0), UNARY(sin, 4), UNARY(sinh, 4), UNARY(sqrt, 3), UNARY(tan, 5),
    UNARY(tanh, 5), UNARY(tgamma, 16),
    BINARY(atan2, 6), BINARY(fdim, 0.5), BINARY(fmod, 0), BINARY(hypot, 4), BINARY(pow, 16), BINARY(remainder, 0),
    {"acospi", {5, OF(std::acos(c.x) / pi)}},
    {"asinpi", {5, OF(std::asin(c.x) / pi)}},
    {"atanpi", {5, OF(std::atan(c.x) / pi)}},
    {"atan2pi", {6, OF(std::atan2(c.x, c.y) / pi)}},
    {"sinpi", {4, OF(sin_pi(c.x))}},
    {"cospi", {4, OF(cos_pi(c.x))}},
    {"tanpi", {6, OF(sin_pi(c.x) / cos_pi(c.x))}},
    {"exp10", {3, OF(std::pow(10.0L, c.x))}},
    {"rsqrt", {2, OF(1 / std::sqrt(c.x))}},
    {"divide", {2.5, OF(c.x / c.y)}},
    {"ldexp", {0.5, OF(std::ldexp(c.x, c.n))}},
    {"pown", {16, OF(std::pow(c.x, static_cast<Real>(c.n)))}},
    {"powr", {16, positive_power}},
    {"rootn", {16, root}},
    {"lgamma", {16, OF(std::lgamma(c.x)), OF(c.x < 0 ? 64 : 1)}},
    {"lgamma_r", {16, OF(std::lgamma(c.x)), OF(c.x < 0 ? 64 : 1)}},
    {"lgamma_r_second", {0, gamma_sign}},
    {"sincos", {4, OF(std::sin(c.x))}},
    {"sincos_second", {4, OF(std::cos(c.x))}},
    {"remquo", {0, OF(std::remainder(c.x, c.y))}},
    {"remquo_second", {0, quotient_bits}},
    {"fract", {0.5, OF(std::isinf(c.x) || c.x == 0 ? std::copysign(0, c.x) : c.x - std::floor(c.x))}},
    {"degrees", {2, OF(c.x * 180 / pi)}},
    {"radians", {2, OF(c.x * pi / 180)}},
    {"sign", {0, OF(c.x == 0 ? c.x : std::isnan(c.x) ? 0 : std::copysign(1, c.x))}},
    {"mix", {2, OF(c.x + (c.y - c.x) * 0.375L), OF(std::abs(c.x) + std::abs(c.y))}},
    {"smoothstep", {84, smooth, OF(std::isnan(c.x) ? c.x : 1)}},
    {"dot", {5, OF(c.x * c.y + c.y * c.z + c.z * c.x), OF(length_of(c) * length_of(c))}},
    {"cross", {3, OF(c.y * c.x - c.z * c.z), OF(length_of(c) * length_of(c))}},
    {"length", {4.25, length_of}},
    {"distance", {8.5, length_of}},
    {"normalize", {5, direction}},
    {"fast_length", {8192, length_of}},
    {"fast_distance", {8192, length_of}},
    {"fast_normalize", {8192, direction}},
};
// clang-format on

// half_sin has sin's reference, and a bound of 8192.
Function function_named(const std::string& name) {
    const bool is_half = name.rfind("half_", 0) == 0;
    const auto found = functions.find(is_half ? name.substr(5) : name);
    if (found == functions.end())
        return {0, nullptr};
    return {is_half ? 8192 : found->second.ulps, found->second.reference, found->second.scale};
}

// Infinite if the kind of value is wrong: NaN, an infinity, or the sign of an exact zero.
template <typename T>
Real error_in_ulps(T value, Real exact, Real scale) {
    using Limits = std::numeric_limits<T>;
    if (std::isnan(value) || std::isnan(exact))
        return std::isnan(value) && std::isnan(exact) ? 0 : HUGE_VALL;
    if (value == static_cast<T>(exact))
        return exact == 0 && scale == 0 && std::signbit(value) != std::signbit(exact) ? HUGE_VALL : 0;
    const Real got = std::isinf(value) ? std::copysign(std::ldexp(1.0L, Limits::max_exponent), value) : value;
    const Real size = std::fmin(std::fmax(std::fmax(std::abs(exact), scale), Limits::min()), Limits::max());
    return std::abs(got - exact) / std::ldexp(1.0L, std::ilogb(size) - Limits::digits + 1);
}

template <typename T>
struct Inputs {
    std::vector<T> x = float_arguments<T>(0, calls);
    std::vector<T> y = float_arguments<T>(1, calls);
    std::vector<T> z = float_arguments<T>(2, calls);
    std::vector<int> n = argument_values<int>(
        {0,     1,    -1,       2,         -2,        3,          -3,
         4,     5,    -7,       24,        127,       -149,       300,
         -1074, 2000, 16777217, -16777219, 536870913, 2147483647, -2147483647 - 1},
        1, calls, [](std::mt19937_64& dice, size_t /*call*/) { return static_cast<int>(dice() % 41) - 20; });
};

// A result passes if it is the source build's, or else within the bound.
template <typename T>
std::string out_of_bounds(const Function& function, const Inputs<T>& in, const Both<Bytes>& results) {
    const auto source = values_of<T>(results.source);
    const auto binary = values_of<T>(results.binary);
    std::ostringstream text;
    text.precision(std::numeric_limits<T>::max_digits10);
    size_t count = 0;
    for (size_t i = 0; i < calls; ++i) {
        if (error_in_ulps(binary[i], source[i], 0) == 0)
            continue;
        const Call call{in.x[i], in.y[i], in.z[i], in.n[i]};
        const Real exact = function.reference != nullptr ? function.reference(call) : source[i];
        const Real error =
            error_in_ulps(binary[i], exact, function.scale != nullptr ? function.scale(call) : 0);
        if (error > function.ulps && ++count <= 3)
            text << "\n  (" << call.x << ", " << call.y << ", " << call.z << ", " << call.n << ") gives "
                 << binary[i] << ", from source " << source[i] << ", exactly " << exact << ": "
                 << static_cast<float>(error) << " ulps";
    }
    return count == 0 ? "" : std::to_string(count) + " results are out of bounds" + text.str();
}

template <typename T>
void compare_type(Comparison& comparison, const std::string& prefix) {
    const Inputs<T> in;
    const std::vector<Argument> arguments{Buffer{zeros(calls * sizeof(T)), true}, Buffer{bytes_of(in.x)},
                                          Buffer{bytes_of(in.y)}, Buffer{bytes_of(in.z)},
                                          Buffer{bytes_of(in.n)}};
    for (const std::string& kernel : comparison.kernel_names()) {
        if (kernel.rfind(prefix, 0) != 0)
            continue;
        const Function function = function_named(kernel.substr(prefix.size()));
        comparison.compare({kernel, arguments, {calls / 3, 1, 1}, {64, 1, 1}},
                           [&](const Both<Bytes>& results) { return out_of_bounds(function, in, results); });
    }
}

} // namespace

void compare_mathematics(Comparison& comparison) {
    comparison.open(comparison.settings().tests / "by_hand/nvidia_gpu/kernels/mathematics.cl");
    compare_type<float>(comparison, "float_");
    compare_type<double>(comparison, "double_");
}
