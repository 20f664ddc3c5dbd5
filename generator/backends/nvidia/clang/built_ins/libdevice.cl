// The mathematics that comes from the CUDA toolkit's libdevice, as the driver's own does.

#define IMPORT_1(T, name, symbol) \
    T symbol(T);                  \
    HELPER T name##_(T x) { return symbol(x); }
#define IMPORT_2(T, name, symbol) \
    T symbol(T, T);               \
    HELPER T name##_(T x, T y) { return symbol(x, y); }
#define UNARY(name) IMPORT_1(float, name, __nv_##name##f) IMPORT_1(double, name, __nv_##name) DEFINE(name, FLOATS, V)
#define BINARY(name) IMPORT_2(float, name, __nv_##name##f) IMPORT_2(double, name, __nv_##name) DEFINE(name, FLOATS, VV)

UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(cosh) UNARY(cospi)
UNARY(erf) UNARY(erfc) UNARY(expm1) UNARY(lgamma) UNARY(log1p) UNARY(logb) UNARY(sinh) UNARY(sinpi) UNARY(tanh)
UNARY(tgamma)
BINARY(atan2) BINARY(fmod) BINARY(hypot) BINARY(nextafter) BINARY(pow) BINARY(remainder)

// Under relaxed options, the driver takes the native function for these.
#ifdef RELAXED
#define FLOAT_SYMBOL(name) HELPER float name##_(float x) { return native_##name##_(x); }
#else
#define FLOAT_SYMBOL(name) IMPORT_1(float, name, __nv_##name##f)
#endif
#define RELAXABLE(name)                                                            \
    FLOAT_SYMBOL(name) IMPORT_1(double, name, __nv_##name) DEFINE(name, FLOATS, V) \
    HELPER float half_##name##_(float x) { return name##_(x); }                    \
    DEFINE(half_##name, FLOAT, V)
RELAXABLE(cos) RELAXABLE(exp) RELAXABLE(exp10) RELAXABLE(exp2) RELAXABLE(log) RELAXABLE(log10) RELAXABLE(log2)
RELAXABLE(sin) RELAXABLE(tan)

// The functions that libdevice lacks, or has with another signature. `f` is its suffix for T, as in __nv_ldexpf.
#define DERIVED(T, f)                                                                             \
    int __nv_ilogb##f(T);                                                                         \
    T __nv_ldexp##f(T, int);                                                                      \
    T __nv_frexp##f(T, int*);                                                                     \
    void __nv_sincos##f(T, T*, T*);                                                               \
    void __nv_sincospi##f(T, T*, T*);                                                             \
    HELPER int ilogb_(T x) { return __nv_ilogb##f(x); }                                           \
    HELPER T ldexp_(T x, int n) { return __nv_ldexp##f(x, n); }                                   \
    HELPER T frexp_(T x, int* exponent) { return __nv_frexp##f(x, exponent); }                    \
    HELPER T acospi_(T x) { return acos_(x) * (T)M_1_PI; }                                        \
    HELPER T asinpi_(T x) { return asin_(x) * (T)M_1_PI; }                                        \
    HELPER T atanpi_(T x) { return atan_(x) * (T)M_1_PI; }                                        \
    HELPER T atan2pi_(T y, T x) { return atan2_(y, x) * (T)M_1_PI; }                              \
    HELPER T tanpi_(T x) {                                                                        \
        T sine, cosine;                                                                           \
        __nv_sincospi##f(x, &sine, &cosine);                                                      \
        return sine / cosine;                                                                     \
    }                                                                                             \
    HELPER T sincos_(T x, T* cosine) {                                                            \
        if (IS_RELAXED(T))                                                                        \
            return *cosine = cos_(x), sin_(x);                                                    \
        T sine;                                                                                   \
        __nv_sincos##f(x, &sine, cosine);                                                         \
        return sine;                                                                              \
    }                                                                                             \
    HELPER T lgamma_r_(T x, int* sign) {                                                          \
        const T whole = floor_(x);                                                                \
        const bool has_none = x != x || (x <= 0 && x == whole);                                   \
        *sign = has_none ? 0 : x < 0 && whole != 2 * floor_(whole / 2) ? -1 : 1;                  \
        return lgamma_(x);                                                                        \
    }                                                                                             \
    /* libdevice's remquo gives three bits of the quotient, and OpenCL wants seven. */            \
    HELPER T remquo_(T x, T y, int* quotient) {                                                   \
        const T divisor = fabs_(y);                                                               \
        const T reduced = fmod_(fabs_(x), 128 * divisor);                                         \
        const T rest = remainder_(reduced, divisor);                                              \
        const int bits = rest != rest ? 0 : (int)rint_(reduced / divisor - rest / divisor) & 127; \
        *quotient = (x < 0) != (y < 0) ? -bits : bits;                                            \
        return copysign_((T)1, x) * rest;                                                         \
    }                                                                                             \
    HELPER T powr_(T x, T y) {                                                                    \
        if (IS_RELAXED(T))                                                                        \
            return native_powr_(x, y);                                                            \
        const bool undefined = !(x >= 0) || y != y || (x == 1 && fabs_(y) == INFINITY) ||         \
                               (y == 0 && (x == 0 || x == INFINITY));                             \
        return undefined ? NAN : pow_(fabs_(x), y);                                               \
    }                                                                                             \
    /* A float holds only 24 bits of n, so the low bits of a large n get a second pow. */         \
    HELPER T pown_(T x, int n) {                                                                  \
        const int rest = sizeof(T) == 4 && (n > 1 << 24 || n < -(1 << 24)) ? n % 256 : 0;         \
        T size = pow_(fabs_(x), (T)(n - rest));                                                   \
        if (rest != 0)                                                                            \
            size *= pow_(fabs_(x), (T)rest);                                                      \
        return n & 1 ? copysign_(size, x) : size;                                                 \
    }                                                                                             \
    /* pow magnifies the rounding error of 1 / n by log(x). The fma corrects for that. */         \
    HELPER T rootn_(T x, int n) {                                                                 \
        const T exponent = 1 / (T)n;                                                              \
        T size = pow_(fabs_(x), exponent);                                                        \
        if (size > 0 && size < INFINITY && fabs_(x) < INFINITY)                                   \
            size = fma_(size, fma_(-exponent, (T)n, (T)1) * exponent * log_(fabs_(x)), size);     \
        return n & 1 ? copysign_(size, x) : n == 0 || x < 0 ? NAN : size;                         \
    }
DERIVED(float, f)
DERIVED(double, )

HELPER float half_powr_(float x, float y) { return powr_(x, y); }

#define INT_OF_V(N, T, S, U, name) \
    BUILT_IN int##N name(T##N x) { return (int##N)(LANES##N(OF_X, name##_)); }
#define V_AND_INTS(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, int##N y) { return (T##N)(LANES##N(OF_XY, name##_)); }
#define V_AND_INT(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, int y) { return name(x, (int##N)y); }
#define V_INTO_INTS(N, T, S, U, name) WRITABLE_SPACES(TWO_RESULTS, N, T, int, name, OF_X_INTO, T##N x)
#define VV_INTO_INTS(N, T, S, U, name) WRITABLE_SPACES(TWO_RESULTS, N, T, int, name, OF_XY_INTO, T##N x, T##N y)

DEFINE(acospi, FLOATS, V)
DEFINE(asinpi, FLOATS, V)
DEFINE(atan2pi, FLOATS, VV)
DEFINE(atanpi, FLOATS, V)
DEFINE(frexp, FLOATS, V_INTO_INTS)
DEFINE(half_powr, FLOAT, VV)
DEFINE(ilogb, FLOATS, INT_OF_V)
DEFINE(ldexp, FLOATS, V_AND_INTS)
DEFINE_FOR_VECTORS(ldexp, FLOATS, V_AND_INT)
DEFINE(lgamma_r, FLOATS, V_INTO_INTS)
DEFINE(pown, FLOATS, V_AND_INTS)
DEFINE(powr, FLOATS, VV)
DEFINE(remquo, FLOATS, VV_INTO_INTS)
DEFINE(rootn, FLOATS, V_AND_INTS)
DEFINE(sincos, FLOATS, V_INTO_V)
DEFINE(tanpi, FLOATS, V)
