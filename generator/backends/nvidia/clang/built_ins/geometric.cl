// Lengths and directions of vectors of up to four lanes.

#define GEOMETRIC(name, TYPES, FORM) IF_NEEDED(name, TYPES)(UP_TO_FOUR, FORM, name)
#define UP_TO_FOUR(T, S, U, FORM, name) \
    FORM(, T, S, U, name) FORM(2, T, S, U, name) FORM(3, T, S, U, name) FORM(4, T, S, U, name)

// The factor that brings a vector back into range, given a sum of squares that has overflowed or lost bits.
HELPER float rescaling(float squares) { return squares < 0x1p-100f ? 0x1p100f : squares == INFINITY ? 0x1p-66f : 1; }
HELPER double rescaling(double squares) { return squares < 0x1p-900 ? 0x1p600 : squares == INFINITY ? 0x1p-514 : 1; }
HELPER float undoing(float factor) { return as_float(0x7F000000 - as_uint(factor)); }
HELPER double undoing(double factor) { return as_double(0x7FE0000000000000 - as_ulong(factor)); }

#define SCALAR_GEOMETRY(T, S, U, unused)                                           \
    HELPER T dot_(T x, T y) { return x * y; }                                      \
    HELPER T dot_(T##2 x, T##2 y) { return fma_(x.x, y.x, x.y * y.y); }            \
    HELPER T dot_(T##3 x, T##3 y) { return fma_(x.z, y.z, dot_(x.xy, y.xy)); }     \
    HELPER T dot_(T##4 x, T##4 y) { return fma_(x.w, y.w, dot_(x.xyz, y.xyz)); }   \
    HELPER T length_(T x) { return fabs_(x); }                                     \
    HELPER T fast_length_(T x) { return fabs_(x); }                                \
    HELPER T normalize_(T x) { return x == 0 || x != x ? x : copysign_((T)1, x); } \
    HELPER T fast_normalize_(T x) { return normalize_(x); }                        \
    HELPER T if_infinite(T x) { return fabs_(x) == INFINITY ? copysign_((T)1, x) : 0 * x; }
FLOATS(SCALAR_GEOMETRY, )

#define VECTOR_GEOMETRY(N, T)                                   \
    HELPER T fast_length_(T##N x) { return sqrt_(dot_(x, x)); } \
    HELPER T##N fast_normalize_(T##N x) {                       \
        const T squares = dot_(x, x);                           \
        return x * (squares == 0 ? 1 : rsqrt_(squares));        \
    }                                                           \
    HELPER T length_(T##N x) {                                  \
        if (IS_RELAXED(T))                                      \
            return fast_length_(x);                             \
        const T factor = rescaling(dot_(x, x));                 \
        return fast_length_(x * factor) * undoing(factor);      \
    }                                                           \
    HELPER T##N normalize_(T##N x) {                            \
        if (IS_RELAXED(T))                                      \
            return fast_normalize_(x);                          \
        x *= rescaling(dot_(x, x));                             \
        if (dot_(x, x) == INFINITY)                             \
            x = (T##N)(LANES##N(OF_X, if_infinite));            \
        return fast_normalize_(x);                              \
    }
VECTOR_GEOMETRY(2, float) VECTOR_GEOMETRY(3, float) VECTOR_GEOMETRY(4, float)
VECTOR_GEOMETRY(2, double) VECTOR_GEOMETRY(3, double) VECTOR_GEOMETRY(4, double)

#define DOT(N, T, S, U, name) \
    BUILT_IN T name(T##N x, T##N y) { return dot_(x, y); }
#define LENGTH(N, T, S, U, name) \
    BUILT_IN T name(T##N x) { return name##_(x); }
#define DISTANCE(N, T, S, U, name) \
    BUILT_IN T name(T##N x, T##N y) { return length_(x - y); }
#define FAST_DISTANCE(N, T, S, U, name) \
    BUILT_IN T name(T##N x, T##N y) { return fast_length_(x - y); }
#define NORMALIZE(N, T, S, U, name) \
    BUILT_IN T##N name(T##N x) { return name##_(x); }
#define CROSS(T, S, U, unused)                                                    \
    BUILT_IN T##3 cross(T##3 x, T##3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; } \
    BUILT_IN T##4 cross(T##4 x, T##4 y) { return (T##4)(cross(x.xyz, y.xyz), 0); }

IF_NEEDED(cross, FLOATS)(CROSS, )
GEOMETRIC(distance, FLOATS, DISTANCE)
GEOMETRIC(dot, FLOATS, DOT)
GEOMETRIC(fast_distance, FLOAT, FAST_DISTANCE)
GEOMETRIC(fast_length, FLOAT, LENGTH)
GEOMETRIC(fast_normalize, FLOAT, NORMALIZE)
GEOMETRIC(length, FLOATS, LENGTH)
GEOMETRIC(normalize, FLOATS, NORMALIZE)
