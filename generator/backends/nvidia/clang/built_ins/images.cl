// Images and samplers, with the instructions that the driver's own compiler uses. Here each is a 64-bit handle;
// opaque_arguments.cpp then declares the kernels' arguments and the constant samplers as PTX wants them.

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

// A constant sampler is the PTX variable __clembed_sampler_<its CLK_* bits>. Invalid bits give the number 0, which
// opaque_arguments.cpp reports.
#define SAMPLER(bits)                                                     \
    case bits:                                                            \
        __asm("mov.u64 %0, __clembed_sampler_" #bits ";" : "=l"(handle)); \
        break;
HELPER ulong constant_sampler(int bits) {
    ulong handle;
    switch (bits & CLK_FILTER_LINEAR ? bits : bits | CLK_FILTER_NEAREST) {
        SAMPLER(16) SAMPLER(17) SAMPLER(18) SAMPLER(19) SAMPLER(20) SAMPLER(21) SAMPLER(22) SAMPLER(23) SAMPLER(24)
        SAMPLER(25) SAMPLER(32) SAMPLER(33) SAMPLER(34) SAMPLER(35) SAMPLER(36) SAMPLER(37) SAMPLER(38) SAMPLER(39)
        SAMPLER(40) SAMPLER(41)
    default:
        __asm("mov.u64 %0, __clembed_sampler_0;" : "=l"(handle));
    }
    return handle;
}

// Clang calls this wherever a constant becomes a sampler_t.
__attribute__((always_inline)) constant void* __translate_sampler_initializer(int bits) {
    return (constant void*)constant_sampler(bits);
}

// The index into an image array. The GPU clamps it to the last layer, but not to 0.
HELPER uint layer(int index) { return index < 0 ? 0 : index; }
HELPER uint layer(float index) { return to_uint_rte(index); }

// For each kind of image: PTX's name for it, its coordinates in PTX, and their operands, numbered from 6.
#define TEX_image1d_t(C) "1d", "{%6}", REGISTER_##C(at)
#define TEX_image1d_buffer_t(C) "1d", "{%6}", REGISTER_##C(at)
#define TEX_image1d_array_t(C) "a1d", "{%6, %7}", "r"(layer(at.y)), REGISTER_##C(at.x)
#define TEX_image2d_t(C) "2d", "{%6, %7}", REGISTER_##C(at.x), REGISTER_##C(at.y)
#define TEX_image2d_array_t(C) "a2d", "{%6, %7, %8, %8}", "r"(layer(at.z)), REGISTER_##C(at.x), REGISTER_##C(at.y)
#define TEX_image3d_t(C) "3d", "{%6, %7, %8, %8}", REGISTER_##C(at.x), REGISTER_##C(at.y), REGISTER_##C(at.z)

#define TEX(...) TEX_WITH(__VA_ARGS__)
#define TEX_WITH(T, C, sampler, geometry, coordinates, ...)                                          \
    T r, g, b, a;                                                                                    \
    __asm("tex." geometry ".v4." PTX_##T "." PTX_##C " {%0, %1, %2, %3}, [%4, %5, " coordinates "];" \
          : "=" REGISTER_##T(r), "=" REGISTER_##T(g), "=" REGISTER_##T(b), "=" REGISTER_##T(a)       \
          : "l"(HANDLE(image)), "l"(sampler), __VA_ARGS__);                                          \
    return (T##4)(r, g, b, a);
#define HANDLE(object) __builtin_astype(object, ulong)

#define SAMPLED(name, T, Image, N, C)                                       \
    BUILT_IN T##4 name(read_only Image image, sampler_t sampler, C##N at) { \
        TEX(T, C, HANDLE(sampler), TEX_##Image(C))                          \
    }
#define UNSAMPLED(name, T, Image, N)                                      \
    BUILT_IN T##4 name(read_only Image image, int##N at) {                \
        TEX(T, int, constant_sampler(CLK_ADDRESS_NONE), TEX_##Image(int)) \
    }
#define READS_OF(name, T, Image, N) \
    SAMPLED(name, T, Image, N, float) SAMPLED(name, T, Image, N, int) UNSAMPLED(name, T, Image, N)

// The GPU treats a 1D read with an integer coordinate as a read of a buffer, so for image1d_t it is converted to
// float.
#define READS(name, T)                                                          \
    SAMPLED(name, T, image1d_t, , float)                                        \
    BUILT_IN T##4 name(read_only image1d_t image, sampler_t sampler, int at) {  \
        return name(image, sampler, (float)at);                                 \
    }                                                                           \
    BUILT_IN T##4 name(read_only image1d_t image, int index) {                  \
        const float at = index;                                                 \
        TEX(T, float, constant_sampler(CLK_ADDRESS_NONE), TEX_image1d_t(float)) \
    }                                                                           \
    UNSAMPLED(name, T, image1d_buffer_t, )                                      \
    READS_OF(name, T, image1d_array_t, 2)                                       \
    READS_OF(name, T, image2d_t, 2)                                             \
    READS_OF(name, T, image2d_array_t, 4)                                       \
    READS_OF(name, T, image3d_t, 4)
IF_NEEDED(read_imagef, READS)(read_imagef, float)
IF_NEEDED(read_imagei, READS)(read_imagei, int)
IF_NEEDED(read_imageui, READS)(read_imageui, uint)

#define ASK(instruction, property)                                                             \
    ({                                                                                         \
        int answer;                                                                            \
        __asm(instruction "." #property ".b32 %0, [%1];" : "=r"(answer) : "l"(HANDLE(image))); \
        answer;                                                                                \
    })

// The GPU's store converts each channel but ignores the image's channel order, so this reorders them first.
HELPER uint4 in_stored_order(uint4 color, int order) {
    switch (order) {
    case CLK_A: return color.wyzw;
    case CLK_RA: return color.xwzw;
    case CLK_BGRA: return color.zyxw;
    case CLK_ARGB: return color.wxyz;
    default: return color;
    }
}

#define WRITE(name, T, Image, N, geometry, coordinates, ...)                                             \
    BUILT_IN void name(write_only Image image, int##N at, T##4 color) {                                  \
        const uint4 stored = in_stored_order(as_uint4(color), ASK("suq", channel_order));                \
        __asm volatile("sust.p." geometry ".v4.b32.trap [%4, " coordinates "], {%0, %1, %2, %3};"        \
                       :                                                                                 \
                       : "r"(stored.x), "r"(stored.y), "r"(stored.z), "r"(stored.w), "l"(HANDLE(image)), \
                         __VA_ARGS__);                                                                   \
    }
#define WRITES(name, T)                                                                            \
    WRITE(name, T, image1d_t, , "1d", "{%5}", "r"(at))                                             \
    WRITE(name, T, image1d_buffer_t, , "1d_buffer", "{%5}", "r"(at))                               \
    WRITE(name, T, image1d_array_t, 2, "a1d", "{%5, %6}", "r"(at.y), "r"(at.x))                    \
    WRITE(name, T, image2d_t, 2, "2d", "{%5, %6}", "r"(at.x), "r"(at.y))                           \
    WRITE(name, T, image2d_array_t, 4, "a2d", "{%5, %6, %7, %7}", "r"(at.z), "r"(at.x), "r"(at.y)) \
    WRITE(name, T, image3d_t, 4, "3d", "{%5, %6, %7, %7}", "r"(at.x), "r"(at.y), "r"(at.z))
IF_NEEDED(write_imagef, WRITES)(write_imagef, float)
IF_NEEDED(write_imagei, WRITES)(write_imagei, int)
IF_NEEDED(write_imageui, WRITES)(write_imageui, uint)

#define QUERY(Image, Result, name, ANSWER, property)                                \
    BUILT_IN Result name(read_only Image image) { return ANSWER("txq", property); } \
    BUILT_IN Result name(write_only Image image) { return ANSWER("suq", property); }
#define ARRAYS(...) QUERY(image1d_array_t, __VA_ARGS__) QUERY(image2d_array_t, __VA_ARGS__)
#define PLANES(...) QUERY(image2d_t, __VA_ARGS__) QUERY(image2d_array_t, __VA_ARGS__)
#define VOLUMES(...) QUERY(image3d_t, __VA_ARGS__)
#define IMAGES(...)                                                                                        \
    QUERY(image1d_t, __VA_ARGS__) QUERY(image1d_buffer_t, __VA_ARGS__) QUERY(image1d_array_t, __VA_ARGS__) \
    PLANES(__VA_ARGS__) VOLUMES(__VA_ARGS__)
#define ASK_PLANE(instruction, unused) (int2)(ASK(instruction, width), ASK(instruction, height))
#define ASK_VOLUME(instruction, unused) (int4)(ASK_PLANE(instruction, ), ASK(instruction, depth), 0)
#define PROPERTY(KINDS, Result, property, ANSWER) \
    IF_NEEDED(get_image_##property, KINDS)(Result, get_image_##property, ANSWER, property)

PROPERTY(IMAGES, int, width, ASK)
PROPERTY(PLANES, int, height, ASK)
PROPERTY(VOLUMES, int, height, ASK)
PROPERTY(VOLUMES, int, depth, ASK)
PROPERTY(PLANES, int2, dim, ASK_PLANE)
PROPERTY(VOLUMES, int4, dim, ASK_VOLUME)
PROPERTY(ARRAYS, size_t, array_size, ASK)
PROPERTY(IMAGES, int, channel_data_type, ASK)
PROPERTY(IMAGES, int, channel_order, ASK)
