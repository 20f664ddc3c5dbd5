// What the kernels of exact.cl and groups.cl share. PUT appends a result of any type, as one word.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ITEMS 4096
#define WORDS_PER_ITEM 256
#define ARGUMENTS \
    global ulong *out, const global ulong *integers, const global float *floats, const global double *doubles
#define PUT(value) *out++ = word(value);

#define OVERLOAD static __attribute__((overloadable))
#define VECTOR_WORDS(T)                                                  \
    OVERLOAD ulong word(T##2 x) { return word(x.x) * 31 + word(x.y); }   \
    OVERLOAD ulong word(T##3 x) { return word(x.xy) * 33 + word(x.z); }  \
    OVERLOAD ulong word(T##4 x) { return word(x.lo) * 35 + word(x.hi); } \
    OVERLOAD ulong word(T##8 x) { return word(x.lo) * 37 + word(x.hi); } \
    OVERLOAD ulong word(T##16 x) { return word(x.lo) * 39 + word(x.hi); }
#define INTEGER_WORDS(T)                   \
    OVERLOAD ulong word(T x) { return x; } \
    VECTOR_WORDS(T)
INTEGER_WORDS(char) INTEGER_WORDS(uchar) INTEGER_WORDS(short) INTEGER_WORDS(ushort)
INTEGER_WORDS(int) INTEGER_WORDS(uint) INTEGER_WORDS(long) INTEGER_WORDS(ulong)

// OpenCL leaves a NaN's bits open.
OVERLOAD ulong word(float x) { return x != x ? 1 : as_uint(x); }
OVERLOAD ulong word(double x) { return x != x ? 1 : as_ulong(x); }
VECTOR_WORDS(float)
VECTOR_WORDS(double)

// Declares the item's arguments x, y and z, and vectors of them.
#define START(T, from)                                                          \
    const size_t item = get_global_id(0);                                       \
    out += item * WORDS_PER_ITEM;                                               \
    const T x = from[item], y = from[ITEMS + item], z = from[2 * ITEMS + item]; \
    const T##3 u = (T##3)(x, y, z), v = u.yzx, w = u.zxy;
