// OpenCL C has some ten thousand overloads. These macros write out those of the names that a program calls.
//
// The work is done by a HELPER, which costs nothing unless it is called. A helper never calls a BUILT_IN, since
// that may not have been written out. The helper for one lane of `sin` is `sin_`.
#include <opencl-c-base.h>

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define BUILT_IN __attribute__((overloadable, always_inline))
#define HELPER static __attribute__((overloadable, always_inline))

// IF_NEEDED(name, MACRO)(arguments) is MACRO(arguments) if NEEDS_<name> is 1, and otherwise nothing.
#define IF_NEEDED(name, MACRO) IF_ONE(NEEDS_##name, MACRO)
#define IF_ONE(value, MACRO) IF_EXPANDED_ONE(value, MACRO)
#define IF_EXPANDED_ONE(value, MACRO) SECOND(COMMA_IF_##value MACRO, NOTHING, )
#define COMMA_IF_1 ,
#define SECOND(...) SECOND_OF(__VA_ARGS__)
#define SECOND_OF(first, second, ...) second
#define NOTHING(...)

// Each list calls F once for each member, and passes the other arguments on. A scalar's width is empty.
#define VECTOR_WIDTHS(F, ...) \
    F(2, __VA_ARGS__) F(3, __VA_ARGS__) F(4, __VA_ARGS__) F(8, __VA_ARGS__) F(16, __VA_ARGS__)
#define WIDTHS(F, ...) F(, __VA_ARGS__) VECTOR_WIDTHS(F, __VA_ARGS__)
#define WRITABLE_SPACES(F, ...) F(global, __VA_ARGS__) F(local, __VA_ARGS__) F(private, __VA_ARGS__)
#define SPACES(F, ...) F(constant, __VA_ARGS__) WRITABLE_SPACES(F, __VA_ARGS__)

// These lists pass F three types: the member, and the signed and the unsigned integer of its size.
#define FLOAT(F, ...) F(float, int, uint, __VA_ARGS__)
#define FLOATS(F, ...) FLOAT(F, __VA_ARGS__) F(double, long, ulong, __VA_ARGS__)
#define INTS(F, ...) F(int, int, uint, __VA_ARGS__) F(uint, int, uint, __VA_ARGS__)
#define LONGS(F, ...) F(long, long, ulong, __VA_ARGS__) F(ulong, long, ulong, __VA_ARGS__)
#define NARROW_INTEGERS(F, ...)                                          \
    F(char, char, uchar, __VA_ARGS__) F(uchar, char, uchar, __VA_ARGS__) \
    F(short, short, ushort, __VA_ARGS__) F(ushort, short, ushort, __VA_ARGS__)
#define INTEGERS(F, ...) NARROW_INTEGERS(F, __VA_ARGS__) INTS(F, __VA_ARGS__) LONGS(F, __VA_ARGS__)
#define NUMBERS(F, ...) INTEGERS(F, __VA_ARGS__) FLOATS(F, __VA_ARGS__)

// LANES<n> expands F for each lane, with commas between. F gets the lane's selector (`.s1`, or nothing for a scalar)
// and its index.
#define LANES(F, f) F(, 0, f)
#define LANES2(F, f) F(.s0, 0, f), F(.s1, 1, f)
#define LANES3(F, f) LANES2(F, f), F(.s2, 2, f)
#define LANES4(F, f) LANES3(F, f), F(.s3, 3, f)
#define LANES8(F, f) LANES4(F, f), F(.s4, 4, f), F(.s5, 5, f), F(.s6, 6, f), F(.s7, 7, f)
#define LANES16(F, f)                                                       \
    LANES8(F, f), F(.s8, 8, f), F(.s9, 9, f), F(.sa, 10, f), F(.sb, 11, f), \
        F(.sc, 12, f), F(.sd, 13, f), F(.se, 14, f), F(.sf, 15, f)

// DEFINE(name, TYPES, FORM) writes FORM(width, type, signed, unsigned, name) for each type and width.
#define DEFINE(name, TYPES, FORM) IF_NEEDED(name, TYPES)(EACH_WIDTH, FORM, name)
#define DEFINE_FOR_VECTORS(name, TYPES, FORM) IF_NEEDED(name, TYPES)(EACH_VECTOR_WIDTH, FORM, name)
#define EACH_WIDTH(T, S, U, FORM, name) WIDTHS(FORM, T, S, U, name)
#define EACH_VECTOR_WIDTH(T, S, U, FORM, name) VECTOR_WIDTHS(FORM, T, S, U, name)

// Signatures that several built-ins share. Each letter of a name is a parameter, V a vector and S a scalar: VSS is
// clamp(float4, float, float).
#define OF_X(lane, index, f) f(x lane)
#define OF_XY(lane, index, f) f(x lane, y lane)
#define OF_XYZ(lane, index, f) f(x lane, y lane, z lane)
#define V(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x) { return (T##N)(LANES##N(OF_X, name##_)); }
#define VV(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, T##N y) { return (T##N)(LANES##N(OF_XY, name##_)); }
#define VVV(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, T##N y, T##N z) { return (T##N)(LANES##N(OF_XYZ, name##_)); }
#define VS(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, T y) { return name(x, (T##N)y); }
#define VSS(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x, T y, T z) { return name(x, (T##N)y, (T##N)z); }

// A function with a second result, of type R, that it stores through a pointer.
#define OF_X_INTO(lane, index, f) f(x lane, &second[index])
#define OF_XY_INTO(lane, index, f) f(x lane, y lane, &second[index])
#define SECOND_RESULT(lane, index, unused) second[index]
#define TWO_RESULTS(space, N, T, R, name, CALL, ...)        \
    BUILT_IN T##N name(__VA_ARGS__, space R##N* out) {      \
        R second[16];                                       \
        const T##N first = (T##N)(LANES##N(CALL, name##_)); \
        *out = (R##N)(LANES##N(SECOND_RESULT, ));           \
        return first;                                       \
    }
#define V_INTO_V(N, T, S, U, name) WRITABLE_SPACES(TWO_RESULTS, N, T, T, name, OF_X_INTO, T##N x)

// Relaxed options affect only floats, never doubles.
#ifdef RELAXED
#define IS_RELAXED(T) (sizeof(T) == 4)
#else
#define IS_RELAXED(T) false
#endif

#define BITS(T) (8 * (int)sizeof(T))
#define IS_SIGNED(T) ((T)-1 < 0)
#define HIGHEST(T) ((T)(~0UL >> (64 - BITS(T) + IS_SIGNED(T))))
#define LOWEST(T) ((T)~HIGHEST(T))

// PTX's name for each type, and the constraint for a register that holds it.
#define PTX_int "s32"
#define PTX_uint "u32"
#define PTX_long "s64"
#define PTX_ulong "u64"
#define PTX_float "f32"
#define PTX_double "f64"
#define REGISTER_int "r"
#define REGISTER_uint "r"
#define REGISTER_long "l"
#define REGISTER_ulong "l"
#define REGISTER_float "f"
#define REGISTER_double "d"
