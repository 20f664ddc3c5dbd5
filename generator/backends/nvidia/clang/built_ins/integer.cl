// The integer functions.

#define MUL_HI(T, S, U, unused)                                                                              \
    HELPER T mul_hi_(T x, T y) {                                                                             \
        T high;                                                                                              \
        __asm("mul.hi." PTX_##T " %0, %1, %2;" : "=" REGISTER_##T(high) : REGISTER_##T(x), REGISTER_##T(y)); \
        return high;                                                                                         \
    }
#define NARROW_MUL_HI(T, S, U, unused) \
    HELPER T mul_hi_(T x, T y) { return (uint)x * y >> BITS(T); }
NARROW_INTEGERS(NARROW_MUL_HI, )
INTS(MUL_HI, )
LONGS(MUL_HI, )

// `Wide` is a type in which x * y + z cannot overflow.
#define MAD_SAT(T, Wide) \
    HELPER T mad_sat_(T x, T y, T z) { return clamp_((Wide)x * y + z, (Wide)LOWEST(T), (Wide)HIGHEST(T)); }

#define ANY_INTEGER(T, S, U, unused)                                                                        \
    HELPER T min_(T x, T y) { return y < x ? y : x; }                                                       \
    HELPER T max_(T x, T y) { return x < y ? y : x; }                                                       \
    HELPER T clamp_(T x, T low, T high) { return min_(max_(x, low), high); }                                \
    HELPER U abs_(T x) { return x < 0 ? -(U)x : x; }                                                        \
    HELPER T popcount_(T x) { return BITS(T) == 64 ? __builtin_popcountl(x) : __builtin_popcount((U)x); }   \
    HELPER T clz_(T x) {                                                                                    \
        return x == 0 ? BITS(T) : BITS(T) == 64 ? __builtin_clzl(x) : __builtin_clz((U)x) - (32 - BITS(T)); \
    }                                                                                                       \
    HELPER T ctz_(T x) { return popcount_((T)(~(U)x & ((U)x - 1))); }                                       \
    HELPER T rotate_(T x, T y) { return rotated((U)x, (U)y); }

HELPER uchar rotated(uchar x, uchar n) { return __builtin_rotateleft8(x, n); }
HELPER ushort rotated(ushort x, ushort n) { return __builtin_rotateleft16(x, n); }
HELPER uint rotated(uint x, uint n) { return __builtin_rotateleft32(x, n); }

// A 64-bit rotation is two of these funnel shifts. LLVM would use two 64-bit shifts and an addition, which take twice
// as long.
HELPER uint funnel(uint low, uint high, uint n) {
    uint result;
    __asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(n));
    return result;
}
HELPER ulong rotated(ulong x, ulong n) {
    const uint2 halves = n & 32 ? as_uint2(x).yx : as_uint2(x);
    return as_ulong((uint2)(funnel(halves.y, halves.x, n), funnel(halves.x, halves.y, n)));
}

INTEGERS(ANY_INTEGER, )

#define SUMS(T, S, U, unused)                                                                            \
    HELPER T hadd_(T x, T y) { return (x & y) + ((x ^ y) >> 1); }                                        \
    HELPER T rhadd_(T x, T y) { return (x | y) - ((x ^ y) >> 1); }                                       \
    HELPER T add_sat_(T x, T y) {                                                                        \
        T sum;                                                                                           \
        return !__builtin_add_overflow(x, y, &sum) ? sum : y < 0 ? LOWEST(T) : HIGHEST(T);               \
    }                                                                                                    \
    HELPER T sub_sat_(T x, T y) {                                                                        \
        T difference;                                                                                    \
        return !__builtin_sub_overflow(x, y, &difference) ? difference : y < 0 ? HIGHEST(T) : LOWEST(T); \
    }
INTS(SUMS, )
LONGS(SUMS, )

#define ABS_DIFF(T, S, U, unused)                  \
    HELPER U abs_diff_(T x, T y) {                 \
        U result;                                  \
        __asm("sad." PTX_##T " %0, %1, %2, 0;"     \
              : "=" REGISTER_##T(result)           \
              : REGISTER_##T(x), REGISTER_##T(y)); \
        return result;                             \
    }
INTS(ABS_DIFF, )
LONGS(ABS_DIFF, )

// Returns x, through assembly that hides its range from LLVM. Otherwise LLVM does a saturating sum of chars or shorts
// in their own width, which needs a mask after each step on a 32-bit GPU.
HELPER int widened(int x) {
    __asm("" : "+r"(x));
    return x;
}
#define NARROW_SUMS(T, S, U, unused)                                          \
    HELPER U abs_diff_(T x, T y) {                                            \
        const uint difference = abs_diff_((int)x, (int)y);                    \
        __builtin_assume(difference <= HIGHEST(U));                           \
        return difference;                                                    \
    }                                                                         \
    HELPER T hadd_(T x, T y) { return (x + y) >> 1; }                         \
    HELPER T rhadd_(T x, T y) { return (x + y + 1) >> 1; }                    \
    HELPER T add_sat_(T x, T y) {                                             \
        const int sum = min_(widened(x + y), (int)HIGHEST(T));                \
        return IS_SIGNED(T) ? max_(sum, (int)LOWEST(T)) : sum;                \
    }                                                                         \
    HELPER T sub_sat_(T x, T y) {                                             \
        const int difference = max_(widened(x - y), (int)LOWEST(T));          \
        return IS_SIGNED(T) ? min_(difference, (int)HIGHEST(T)) : difference; \
    }
NARROW_INTEGERS(NARROW_SUMS, )

MAD_SAT(char, int) MAD_SAT(uchar, uint) MAD_SAT(short, int) MAD_SAT(ushort, uint)
MAD_SAT(int, long) MAD_SAT(uint, ulong)

HELPER ulong mad_sat_(ulong x, ulong y, ulong z) { return mul_hi_(x, y) != 0 ? ULONG_MAX : add_sat_(x * y, z); }
HELPER long mad_sat_(long x, long y, long z) {
    const ulong low = (ulong)x * y + z;
    const long high = mul_hi_(x, y) + (z >> 63) + (low < (ulong)z);
    return high == (long)low >> 63 ? low : high < 0 ? LONG_MIN : LONG_MAX;
}

#define MAD_HI(T, S, U, unused) \
    HELPER T mad_hi_(T x, T y, T z) { return (U)mul_hi_(x, y) + z; }
INTEGERS(MAD_HI, )

// For operands of over 24 bits these match NVIDIA's compiler: mul24 drops the upper bits, and mad24 does not.
HELPER int mul24_(int x, int y) { return __nvvm_mul24_i(x, y); }
HELPER uint mul24_(uint x, uint y) { return __nvvm_mul24_ui(x, y); }
HELPER int mad24_(int x, int y, int z) { return (uint)x * y + z; }
HELPER uint mad24_(uint x, uint y, uint z) { return x * y + z; }

#define UNSIGNED_OF_V(N, T, S, U, name) \
    BUILT_IN U##N name(T##N x) { return (U##N)(LANES##N(OF_X, name##_)); }
#define UNSIGNED_OF_VV(N, T, S, U, name) \
    BUILT_IN U##N name(T##N x, T##N y) { return (U##N)(LANES##N(OF_XY, name##_)); }

DEFINE(abs, INTEGERS, UNSIGNED_OF_V)
DEFINE(abs_diff, INTEGERS, UNSIGNED_OF_VV)
DEFINE(add_sat, INTEGERS, VV)
DEFINE(clamp, INTEGERS, VVV)
DEFINE_FOR_VECTORS(clamp, INTEGERS, VSS)
DEFINE(clz, INTEGERS, V)
DEFINE(ctz, INTEGERS, V)
DEFINE(hadd, INTEGERS, VV)
DEFINE(mad24, INTS, VVV)
DEFINE(mad_hi, INTEGERS, VVV)
DEFINE(mad_sat, INTEGERS, VVV)
DEFINE(max, INTEGERS, VV)
DEFINE_FOR_VECTORS(max, INTEGERS, VS)
DEFINE(min, INTEGERS, VV)
DEFINE_FOR_VECTORS(min, INTEGERS, VS)
DEFINE(mul24, INTS, VV)
DEFINE(mul_hi, INTEGERS, VV)
DEFINE(popcount, INTEGERS, V)
DEFINE(rhadd, INTEGERS, VV)
DEFINE(rotate, INTEGERS, VV)
DEFINE(sub_sat, INTEGERS, VV)

#define JOINED(lane, index, Wide) (Wide)((ulong)x lane << BITS(Wide) / 2 | y lane)
#define UPSAMPLE(N, T, U, Wide) \
    BUILT_IN Wide##N upsample(T##N x, U##N y) { return (Wide##N)(LANES##N(JOINED, Wide)); }
#ifdef NEEDS_upsample
WIDTHS(UPSAMPLE, char, uchar, short)
WIDTHS(UPSAMPLE, uchar, uchar, ushort)
WIDTHS(UPSAMPLE, short, ushort, int)
WIDTHS(UPSAMPLE, ushort, ushort, uint)
WIDTHS(UPSAMPLE, int, uint, long)
WIDTHS(UPSAMPLE, uint, uint, ulong)
#endif
