// The functions of floats that need no library: those that are an instruction or a few, and the native ones.

// `f` is the suffix of clang's built-ins for T: `f` for float, as in __builtin_ceilf, and empty for double.
#define ANY_FLOAT(T, f, below_one)                                                                         \
    HELPER T ceil_(T x) { return __builtin_ceil##f(x); }                                                   \
    HELPER T copysign_(T x, T y) { return __builtin_copysign##f(x, y); }                                   \
    HELPER T fabs_(T x) { return __builtin_fabs##f(x); }                                                   \
    HELPER T floor_(T x) { return __builtin_floor##f(x); }                                                 \
    HELPER T fma_(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                                     \
    HELPER T fmax_(T x, T y) { return __builtin_fmax##f(x, y); }                                           \
    HELPER T fmin_(T x, T y) { return __builtin_fmin##f(x, y); }                                           \
    HELPER T rint_(T x) { return __builtin_rint##f(x); }                                                   \
    HELPER T trunc_(T x) { return __builtin_trunc##f(x); }                                                 \
    HELPER T mad_(T x, T y, T z) { return fma_(x, y, z); }                                                 \
    HELPER T max_(T x, T y) { return fmax_(x, y); }                                                        \
    HELPER T min_(T x, T y) { return fmin_(x, y); }                                                        \
    HELPER T maxmag_(T x, T y) { return fabs_(x) > fabs_(y) ? x : fabs_(y) > fabs_(x) ? y : fmax_(x, y); } \
    HELPER T minmag_(T x, T y) { return fabs_(x) < fabs_(y) ? x : fabs_(y) < fabs_(x) ? y : fmin_(x, y); } \
    HELPER T fdim_(T x, T y) { return x <= y ? 0 : x - y; }                                                \
    HELPER T degrees_(T x) { return x * (T)(180 / M_PI); }                                                 \
    HELPER T radians_(T x) { return x * (T)(M_PI / 180); }                                                 \
    HELPER T mix_(T x, T y, T z) { return x + (y - x) * z; }                                               \
    HELPER T step_(T edge, T x) { return x < edge ? 0 : 1; }                                               \
    HELPER T sign_(T x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0; }                                \
    HELPER T modf_(T x, T* whole) {                                                                        \
        *whole = trunc_(x);                                                                                \
        return copysign_(fabs_(x) == INFINITY ? 0 : x - *whole, x);                                        \
    }                                                                                                      \
    HELPER T fract_(T x, T* whole) {                                                                       \
        *whole = floor_(x);                                                                                \
        return x != x ? x : fmin_(fmax_(x - *whole, (T)0), below_one);                                     \
    }
ANY_FLOAT(float, f, 0x1.fffffep-1f)
ANY_FLOAT(double, , 0x1.fffffffffffffp-1)

#ifdef FLUSH
#define INSTRUCTION(name) __nvvm_##name##_ftz_f
#else
#define INSTRUCTION(name) __nvvm_##name##_f
#endif

// Most instructions can clamp their result to [0, 1] at no cost.
HELPER float clamp_(float x, float low, float high) {
    if (__builtin_constant_p(low) && __builtin_constant_p(high) && as_uint(low) == 0 && high == 1)
        return INSTRUCTION(saturate)(x);
    return fmin_(fmax_(x, low), high);
}
HELPER double clamp_(double x, double low, double high) { return fmin_(fmax_(x, low), high); }

#define SMOOTHSTEP(T, S, U, unused)                               \
    HELPER T smoothstep_(T low, T high, T x) {                    \
        const T t = clamp_((x - low) / (high - low), (T)0, (T)1); \
        return t * t * (3 - 2 * t);                               \
    }
FLOATS(SMOOTHSTEP, )

#ifdef ROUND_CORRECTLY
HELPER float sqrt_(float x) { return __builtin_sqrtf(x); }
#else
HELPER float sqrt_(float x) { return INSTRUCTION(sqrt_approx)(x); }
#endif
HELPER double sqrt_(double x) { return __builtin_sqrt(x); }
HELPER float rsqrt_(float x) { return INSTRUCTION(rsqrt_approx)(x); }
HELPER double rsqrt_(double x) { return __nvvm_rsqrt_approx_d(x); }

// The sum is rounded towards zero. Otherwise the largest float below 0.5 would round to 1.
HELPER float round_(float x) { return trunc_(INSTRUCTION(add_rz)(x, copysign_(0.5f, x))); }
HELPER double round_(double x) { return trunc_(__nvvm_add_rz_d(x, copysign_(0.5, x))); }

HELPER float nan_(uint code) { return as_float(code | 0x7FC00000); }
HELPER double nan_(ulong code) { return as_double(code | 0x7FF8000000000000); }

HELPER float native_cos_(float x) { return INSTRUCTION(cos_approx)(x); }
HELPER float native_sin_(float x) { return INSTRUCTION(sin_approx)(x); }
HELPER float native_divide_(float x, float y) { return INSTRUCTION(div_approx)(x, y); }
HELPER float native_exp2_(float x) { return INSTRUCTION(ex2_approx)(x); }
HELPER float native_log2_(float x) { return INSTRUCTION(lg2_approx)(x); }
HELPER float native_sqrt_(float x) { return INSTRUCTION(sqrt_approx)(x); }
HELPER float native_rsqrt_(float x) { return rsqrt_(x); }
HELPER float native_recip_(float x) { return native_divide_(1, x); }
HELPER float native_tan_(float x) { return native_divide_(native_sin_(x), native_cos_(x)); }
HELPER float native_exp_(float x) { return native_exp2_(x * M_LOG2E_F); }
HELPER float native_exp10_(float x) { return native_exp2_(x * (float)(M_LN10 / M_LN2)); }
HELPER float native_log_(float x) { return native_log2_(x) * M_LN2_F; }
HELPER float native_log10_(float x) { return native_log2_(x) * (float)(M_LN2 / M_LN10); }
HELPER float native_powr_(float x, float y) { return native_exp2_(native_log2_(x) * y); }

HELPER float half_divide_(float x, float y) { return x / y; }
HELPER float half_recip_(float x) { return native_recip_(x); }
HELPER float half_rsqrt_(float x) { return native_rsqrt_(x); }
HELPER float half_sqrt_(float x) { return native_sqrt_(x); }

#define SV(N, T, S, U, name) \
    BUILT_IN T##N name(T x, T##N y) { return name((T##N)x, y); }
#define SSV(N, T, S, U, name) \
    BUILT_IN T##N name(T x, T y, T##N z) { return name((T##N)x, (T##N)y, z); }
#define VVS(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, T##N y, T z) { return name(x, y, (T##N)z); }
#define V_OF_UNSIGNED(N, T, S, U, name) \
    BUILT_IN T##N name(U##N x) { return (T##N)(LANES##N(OF_X, name##_)); }

DEFINE(ceil, FLOATS, V)
DEFINE(clamp, FLOATS, VVV)
DEFINE_FOR_VECTORS(clamp, FLOATS, VSS)
DEFINE(copysign, FLOATS, VV)
DEFINE(degrees, FLOATS, V)
DEFINE(fabs, FLOATS, V)
DEFINE(fdim, FLOATS, VV)
DEFINE(floor, FLOATS, V)
DEFINE(fma, FLOATS, VVV)
DEFINE(fmax, FLOATS, VV)
DEFINE_FOR_VECTORS(fmax, FLOATS, VS)
DEFINE(fmin, FLOATS, VV)
DEFINE_FOR_VECTORS(fmin, FLOATS, VS)
DEFINE(fract, FLOATS, V_INTO_V)
DEFINE(mad, FLOATS, VVV)
DEFINE(max, FLOATS, VV)
DEFINE_FOR_VECTORS(max, FLOATS, VS)
DEFINE(maxmag, FLOATS, VV)
DEFINE(min, FLOATS, VV)
DEFINE_FOR_VECTORS(min, FLOATS, VS)
DEFINE(minmag, FLOATS, VV)
DEFINE(mix, FLOATS, VVV)
DEFINE_FOR_VECTORS(mix, FLOATS, VVS)
DEFINE(modf, FLOATS, V_INTO_V)
DEFINE(nan, FLOATS, V_OF_UNSIGNED)
DEFINE(radians, FLOATS, V)
DEFINE(rint, FLOATS, V)
DEFINE(round, FLOATS, V)
DEFINE(rsqrt, FLOATS, V)
DEFINE(sign, FLOATS, V)
DEFINE(smoothstep, FLOATS, VVV)
DEFINE_FOR_VECTORS(smoothstep, FLOATS, SSV)
DEFINE(sqrt, FLOATS, V)
DEFINE(step, FLOATS, VV)
DEFINE_FOR_VECTORS(step, FLOATS, SV)
DEFINE(trunc, FLOATS, V)

DEFINE(half_divide, FLOAT, VV)
DEFINE(half_recip, FLOAT, V)
DEFINE(half_rsqrt, FLOAT, V)
DEFINE(half_sqrt, FLOAT, V)
DEFINE(native_cos, FLOAT, V)
DEFINE(native_divide, FLOAT, VV)
DEFINE(native_exp, FLOAT, V)
DEFINE(native_exp10, FLOAT, V)
DEFINE(native_exp2, FLOAT, V)
DEFINE(native_log, FLOAT, V)
DEFINE(native_log10, FLOAT, V)
DEFINE(native_log2, FLOAT, V)
DEFINE(native_powr, FLOAT, VV)
DEFINE(native_recip, FLOAT, V)
DEFINE(native_rsqrt, FLOAT, V)
DEFINE(native_sin, FLOAT, V)
DEFINE(native_sqrt, FLOAT, V)
DEFINE(native_tan, FLOAT, V)
