// Comparisons, and the functions that choose between lanes.

// A comparison gives an int that is 1 for scalars, and -1 in each lane for vectors, as OpenCL C's operators do.
#define TEST(name, parameters, result) IF_NEEDED(name, FLOATS)(EACH_TEST, name, parameters, result)
#define EACH_TEST(T, S, U, name, parameters, result) \
    ONE_TEST(, T, int, S, name, parameters, result)  \
    VECTOR_WIDTHS(ONE_TEST, T, S, S, name, parameters, result)
#define ONE_TEST(N, T, Result, S, name, parameters, result) \
    BUILT_IN Result##N name(parameters(T##N)) {             \
        typedef T Scalar;                                   \
        typedef S##N Bits;                                  \
        const T##N size = (T##N)(LANES##N(OF_X, fabs_));    \
        return result;                                      \
    }
#define ONE(Type) Type x
#define TWO(Type) Type x, Type y

TEST(isequal, TWO, x == y)
TEST(isnotequal, TWO, x != y)
TEST(isgreater, TWO, x > y)
TEST(isgreaterequal, TWO, x >= y)
TEST(isless, TWO, x < y)
TEST(islessequal, TWO, x <= y)
TEST(islessgreater, TWO, (x < y) | (x > y))
TEST(isordered, TWO, (x == x) & (y == y))
TEST(isunordered, TWO, (x != x) | (y != y))
TEST(isnan, ONE, x != x)
TEST(isinf, ONE, size == (Scalar)INFINITY)
TEST(isfinite, ONE, size < (Scalar)INFINITY)
TEST(isnormal, ONE, (size < (Scalar)INFINITY) & (size >= (Scalar)(sizeof(Scalar) == 4 ? FLT_MIN : DBL_MIN)))
TEST(signbit, ONE, __builtin_astype(x, Bits) < (Bits)0)

#define SIGNED_INTEGERS(F, ...)                                            \
    F(char, char, uchar, __VA_ARGS__) F(short, short, ushort, __VA_ARGS__) \
    F(int, int, uint, __VA_ARGS__) F(long, long, ulong, __VA_ARGS__)
#define COMBINED(lane, index, operator) (bits operator x lane)
#define ANY(N, T, S, U, name) \
    BUILT_IN int name(T##N x) { T bits = 0; return (LANES##N(COMBINED, |=)) < 0; }
#define ALL(N, T, S, U, name) \
    BUILT_IN int name(T##N x) { T bits = -1; return (LANES##N(COMBINED, &=)) < 0; }
DEFINE(any, SIGNED_INTEGERS, ANY)
DEFINE(all, SIGNED_INTEGERS, ALL)

#define BITSELECT(N, T, S, U, name)                                                              \
    BUILT_IN T##N name(T##N x, T##N y, T##N z) {                                                 \
        return as_##T##N((U##N)(as_##U##N(x) ^ (as_##U##N(z) & (as_##U##N(x) ^ as_##U##N(y))))); \
    }
#define SELECT(N, T, S, U, name)                                     \
    BUILT_IN T##N name(T##N x, T##N y, S##N z) { return z ? y : x; } \
    BUILT_IN T##N name(T##N x, T##N y, U##N z) { return as_##S##N(z) ? y : x; }
DEFINE(bitselect, NUMBERS, BITSELECT)
DEFINE(select, NUMBERS, SELECT)

// shuffle and shuffle2, from vectors of M lanes to one of N.
#define FROM_ONE(lane, index, M) x[mask lane & (M - 1)]
#define FROM_TWO(lane, index, M) (mask lane & M ? y : x)[mask lane & (M - 1)]
#define SHUFFLE(M, N, T, U) \
    BUILT_IN T##N shuffle(T##M x, U##N mask) { return (T##N)(LANES##N(FROM_ONE, M)); }
#define SHUFFLE2(M, N, T, U) \
    BUILT_IN T##N shuffle2(T##M x, T##M y, U##N mask) { return (T##N)(LANES##N(FROM_TWO, M)); }
#define FROM_EACH_WIDTH(N, T, U, FORM) FORM(2, N, T, U) FORM(4, N, T, U) FORM(8, N, T, U) FORM(16, N, T, U)
#define EACH_SHUFFLE(T, S, U, FORM)                               \
    FROM_EACH_WIDTH(2, T, U, FORM) FROM_EACH_WIDTH(4, T, U, FORM) \
    FROM_EACH_WIDTH(8, T, U, FORM) FROM_EACH_WIDTH(16, T, U, FORM)
IF_NEEDED(shuffle, NUMBERS)(EACH_SHUFFLE, SHUFFLE)
IF_NEEDED(shuffle2, NUMBERS)(EACH_SHUFFLE, SHUFFLE2)
