// The built-ins whose results OpenCL fixes to the bit, as scalars and as vectors.
#include "results.h"

#define ONE(f) PUT(f(x)) PUT(f(u))
#define TWO(f) PUT(f(x, y)) PUT(f(u, v))
#define THREE(f) PUT(f(x, y, z)) PUT(f(u, v, w))

#define CHOICES(T, S, U)                                                                         \
    const T##4 four = (T##4)(u, 7);                                                              \
    const T##16 sixteen = (T##16)(four, four.wzyx, four.yxwz, (T##4)(1, 2, 3, 4));               \
    const U##4 mask = convert_##U##4((ulong4)(integers[item], integers[ITEMS + item], item, 5)); \
    THREE(bitselect)                                                                             \
    PUT(select(x, y, (S)mask.x)) PUT(select(x, y, mask.y))                                       \
    PUT(select(u, v, as_##S##4(mask).xyz)) PUT(select(u, v, mask.yzx))                           \
    PUT(shuffle(four, mask.xy)) PUT(shuffle(sixteen, mask)) PUT(shuffle2(u.xy, v.xy, mask))      \
    PUT(shuffle2(sixteen.lo, sixteen.hi, (U##8)(mask, mask.wzyx)))                               \
    T row[35] = {0};                                                                             \
    vstore16(sixteen, 1, row + 1);                                                               \
    vstore3(u, 2, row);                                                                          \
    vstore2(v.xy, 5, row);                                                                       \
    PUT(vload16(0, row + 3)) PUT(vload8(2, row)) PUT(vload4(1, row + 1)) PUT(vload3(7, row)) PUT(vload2(5, row))

#define INTEGER(T, S, U)                                                                             \
    kernel void integer_##T(ARGUMENTS) {                                                             \
        START(T, integers)                                                                           \
        ONE(abs) ONE(clz) ONE(popcount) TWO(abs_diff) TWO(add_sat) TWO(sub_sat) TWO(hadd) TWO(rhadd) \
        TWO(max) TWO(min) TWO(mul_hi) TWO(rotate) THREE(mad_hi)                                      \
        PUT(max(u, y)) PUT(min(u, y)) PUT(clamp(x, min(y, z), max(y, z)))                            \
        PUT(clamp(u, min(y, z), max(y, z))) PUT(clamp(u, min(v, w), max(v, w))) PUT(rotate(x, (T)5)) \
        PUT(any((S)x)) PUT(all((S)x)) PUT(any(as_##S##3(u))) PUT(all(as_##S##3(u)))                  \
        CHOICES(T, S, U)                                                                             \
    }
INTEGER(char, char, uchar) INTEGER(uchar, char, uchar) INTEGER(short, short, ushort) INTEGER(ushort, short, ushort)
INTEGER(int, int, uint) INTEGER(uint, int, uint) INTEGER(long, long, ulong) INTEGER(ulong, long, ulong)

#define SATURATING(T) \
    kernel void mad_sat_##T(ARGUMENTS) { START(T, integers) THREE(mad_sat) }
SATURATING(char) SATURATING(uchar) SATURATING(short) SATURATING(ushort)
SATURATING(int) SATURATING(uint) SATURATING(ulong)

// NVIDIA's driver lets some of these sums wrap, so the host works them out. The arguments follow the result.
kernel void mad_sat_long(ARGUMENTS) {
    START(long, integers)
    PUT(mad_sat(x, y, z)) PUT(x) PUT(y) PUT(z)
}

kernel void widening(ARGUMENTS) {
    START(int, integers)
    PUT(upsample((char)x, (uchar)y)) PUT(upsample((uchar)x, (uchar)y)) PUT(upsample((short)x, (ushort)y))
    PUT(upsample((ushort)x, (ushort)y)) PUT(upsample(x, (uint)y)) PUT(upsample(as_uint3(u), as_uint3(v)))
    PUT(mul24(x >> 8, y >> 8)) PUT(mul24(as_uint3(u) >> 8, as_uint3(v) >> 8))
    PUT(mad24(u >> 8, v >> 8, w)) PUT(mad24((uint)x >> 8, (uint)y >> 8, (uint)z))
}

#define RELATIONS(T, S, U, from)                                                                     \
    kernel void relations_##T(ARGUMENTS) {                                                           \
        START(T, from)                                                                               \
        TWO(isequal) TWO(isnotequal) TWO(isgreater) TWO(isgreaterequal) TWO(isless) TWO(islessequal) \
        TWO(islessgreater) TWO(isordered) TWO(isunordered)                                           \
        ONE(isfinite) ONE(isinf) ONE(isnan) ONE(isnormal) ONE(signbit) ONE(ilogb)                    \
        PUT(nan((U)item)) PUT(nan((U##3)(item, 0, 5)))                                               \
        PUT(fmax(u, y)) PUT(fmin(u, y)) PUT(step(x, v)) PUT(ldexp(u, (int)item % 64 - 32))           \
        CHOICES(T, S, U)                                                                             \
    }
RELATIONS(float, int, uint, floats)
RELATIONS(double, long, ulong, doubles)

// Without _sat, a float must be in range: `fitting` is.
#define MODES(F, To) F(To, ) F(To, _rte) F(To, _rtz) F(To, _rtp) F(To, _rtn)
#define TO_INTEGER(To, mode) PUT(convert_##To##mode(fitting)) PUT(convert_##To##_sat##mode(x))
#define TO_FLOAT(To, mode) PUT(convert_##To##mode(x)) PUT(convert_##To##3##mode(u))
#define TO_INTEGERS(To) MODES(TO_INTEGER, To) PUT(convert_##To##3_sat_rte(u))
#define CONVERSIONS(T, from, in_range)                                              \
    kernel void from_##T(ARGUMENTS) {                                               \
        START(T, from)                                                              \
        const T fitting = in_range;                                                 \
        TO_INTEGERS(char) TO_INTEGERS(uchar) TO_INTEGERS(short) TO_INTEGERS(ushort) \
        TO_INTEGERS(int) TO_INTEGERS(uint) TO_INTEGERS(long) TO_INTEGERS(ulong)     \
        MODES(TO_FLOAT, float) MODES(TO_FLOAT, double)                              \
    }
CONVERSIONS(char, integers, x) CONVERSIONS(uchar, integers, x) CONVERSIONS(short, integers, x)
CONVERSIONS(ushort, integers, x) CONVERSIONS(int, integers, x) CONVERSIONS(uint, integers, x)
CONVERSIONS(long, integers, x) CONVERSIONS(ulong, integers, x)
CONVERSIONS(float, floats, x >= 0 && x < 127 ? x : 1)
CONVERSIONS(double, doubles, x >= 0 && x < 127 ? x : 1)

// The stores leave their halfs in the results. A NaN becomes 1 first.
#define HALF_STORES(unused, mode)                                        \
    vstore_half##mode(number.x, 1, (global half*)out++);                 \
    vstore_half3##mode(number, 0, (global half*)out++);                  \
    vstorea_half3##mode(number, 1, (global half*)out), out += 2;         \
    vstore_half8##mode(number.xyzzyxxy, 1, (global half*)out), out += 4; \
    vstorea_half16##mode(number.xyzzyxxyzzxxyyzx, 0, (global half*)(out + 3 - (out + 3 - first) % 4)), out += 7;
#define HALFS(T, from)                                  \
    kernel void halfs_from_##T(ARGUMENTS) {             \
        START(T, from)                                  \
        const global ulong* first = out;                \
        const T##3 number = select(u, (T##3)1, u != u); \
        MODES(HALF_STORES, )                            \
    }
HALFS(float, floats)
HALFS(double, doubles)

// Between them, the items load every half.
constant ushort table[4] = {0x3C00, 0x0001, 0xFBFF, 0x7C00};
kernel void halfs_to_float(ARGUMENTS) {
    START(int, integers)
    local ushort16 shared[64];
    const ushort16 own = (ushort)(item * 16) + (ushort16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    shared[get_local_id(0)] = own;
    const global half* stored = (const global half*)integers;
    PUT(vload_half16(0, (const half*)&own)) PUT(vloada_half16(get_local_id(0), (local half*)shared))
    PUT(vload_half(item, stored)) PUT(vload_half2(item, stored + 1)) PUT(vload_half3(item, stored))
    PUT(vloada_half3(item, stored)) PUT(vloada_half4(item, stored)) PUT(vload_half8(item, stored))
    PUT(vload_half(item % 4, (constant half*)table))
}

// The product must be rounded.
kernel void uncontracted(ARGUMENTS) {
#pragma OPENCL FP_CONTRACT OFF
    START(float, floats)
    PUT(x * y + z)
}
