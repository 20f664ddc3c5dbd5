// A kernel for each mathematical function and type. An item makes one scalar call, and one of two lanes.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define CALL(T, N, i, load, result)                                  \
    const T##N x = load(xs + i), y = load(ys + i), z = load(zs + i); \
    const int##N n = load(ns + i);                                   \
    T##N second;                                                     \
    int##N whole;                                                    \
    const T##N value = result;
#define LOAD2(p) vload2(0, p)
#define HEAD(T, name)                                                                                 \
    kernel void T##_##name(global T* out, const global T* xs, const global T* ys, const global T* zs, \
                           const global int* ns)
#define KERNEL(T, name, scalar, vector)                                      \
    HEAD(T, name) {                                                          \
        const size_t i = 3 * get_global_id(0);                               \
        { CALL(T, , i, *, scalar) out[i] = value; }                          \
        { CALL(T, 2, i + 1, LOAD2, vector) vstore2(value, 0, out + i + 1); } \
    }
#define FLOAT(name, result) KERNEL(float, name, result, result)
#define BOTH(name, result) KERNEL(float, name, result, result) KERNEL(double, name, result, result)
#define ONE(f) BOTH(f, f(x))
#define TWO(f) BOTH(f, f(x, y))

ONE(acos) ONE(acosh) ONE(acospi) ONE(asin) ONE(asinh) ONE(asinpi) ONE(atan) ONE(atanh) ONE(atanpi) ONE(cbrt) ONE(ceil)
ONE(cos) ONE(cosh) ONE(cospi) ONE(degrees) ONE(erf) ONE(erfc) ONE(exp) ONE(exp10) ONE(exp2) ONE(expm1) ONE(fabs)
ONE(floor) ONE(lgamma) ONE(log) ONE(log10) ONE(log1p) ONE(log2) ONE(logb) ONE(radians) ONE(rint) ONE(round) ONE(rsqrt)
ONE(sign) ONE(sin) ONE(sinh) ONE(sinpi) ONE(sqrt) ONE(tan) ONE(tanh) ONE(tanpi) ONE(tgamma) ONE(trunc)
TWO(atan2) TWO(atan2pi) TWO(copysign) TWO(fdim) TWO(fmax) TWO(fmin) TWO(fmod) TWO(hypot) TWO(max) TWO(maxmag) TWO(min)
TWO(minmag) TWO(nextafter) TWO(pow) TWO(powr) TWO(remainder) TWO(step)
BOTH(divide, x / y) BOTH(fma, fma(x, y, z)) BOTH(mad, mad(x, y, z)) BOTH(clamp, clamp(x, fmin(y, z), fmax(y, z)))
BOTH(ldexp, ldexp(x, n)) BOTH(pown, pown(x, n)) BOTH(rootn, rootn(x, n))

#define TWO_RESULTS(f) BOTH(f, f(x, &second)) BOTH(f##_second, (f(x, &second), second))
#define WITH_INT(f, call)                                                   \
    BOTH(f, call)                                                           \
    KERNEL(float, f##_second, (call, whole), (call, convert_float2(whole))) \
    KERNEL(double, f##_second, (call, whole), (call, convert_double2(whole)))
TWO_RESULTS(fract) TWO_RESULTS(modf) TWO_RESULTS(sincos)
WITH_INT(frexp, frexp(x, &whole)) WITH_INT(lgamma_r, lgamma_r(x, &whole)) WITH_INT(remquo, remquo(x, y, &whole))

#define LOOSE(f) FLOAT(half_##f, half_##f(x)) FLOAT(native_##f, native_##f(x))
LOOSE(cos) LOOSE(exp) LOOSE(exp10) LOOSE(exp2) LOOSE(log) LOOSE(log10) LOOSE(log2) LOOSE(recip) LOOSE(rsqrt)
LOOSE(sin) LOOSE(sqrt) LOOSE(tan)
FLOAT(half_divide, half_divide(x, y)) FLOAT(native_divide, native_divide(x, y))
FLOAT(half_powr, half_powr(x, y)) FLOAT(native_powr, native_powr(x, y))

// These take the three arguments as one vector, v. `bounded` keeps its products in range.
#define GEOMETRY(T, name, result)                                       \
    HEAD(T, name) {                                                     \
        for (size_t i = 3 * get_global_id(0), n = 0; n < 3; ++i, ++n) { \
            const T##3 v = (T##3)(xs[i], ys[i], zs[i]);                 \
            const bool bounded = all(fabs(v) < (T)1e18f);               \
            out[i] = result;                                            \
        }                                                               \
    }
#define COMMON(T)                                                                                     \
    KERNEL(T, saturate, clamp(x, (T)0, (T)1), clamp(x, (T)0, (T)1))                                   \
    KERNEL(T, smoothstep, smoothstep((T)-1, (T)3, x), smoothstep((T)-1, (T)3, x))                     \
    GEOMETRY(T, mix, bounded ? mix(v.xx, v.yy, (T)0.375f).y : 0)                                      \
    GEOMETRY(T, dot, bounded ? dot(v, v.yzx) : 0) GEOMETRY(T, cross, bounded ? cross(v, v.yzx).x : 0) \
    GEOMETRY(T, length, length(v)) GEOMETRY(T, distance, distance((T##4)(v, 2), (T##4)(0, 0, 0, 2)))  \
    GEOMETRY(T, normalize, normalize(v).x)
COMMON(float)
COMMON(double)
GEOMETRY(float, fast_length, fast_length(v))
GEOMETRY(float, fast_distance, fast_distance(v, (float3)0))
GEOMETRY(float, fast_normalize, bounded && any(fabs(v) > 1e-18f) ? fast_normalize(v).x : 0)
