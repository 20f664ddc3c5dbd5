// Every image function, for each kind of image and each type of color.
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define COLORS_PER_ITEM 32
#define PUT(color) *out++ = as_uint4(color);
#define START out += get_global_id(0) * COLORS_PER_ITEM;

uint4 random(uint seed) {
    uint4 bits = (seed + 1) * (uint4)(0x9E3779B9, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F);
    bits = (bits ^ bits >> 15) * 0x2C1B3C6D;
    return bits ^ bits >> 13;
}

// In the sizes of the largest image, 12 x 5 x 3. Steps of a quarter reach the pixels' edges and centres.
float4 position(bool inside) {
    const uint4 bits = random(get_global_id(0));
    if (inside)
        return convert_float4(bits % (uint4)(44, 16, 8, 1) + 2) / 4;
    return convert_float4(bits % (uint4)(192, 80, 48, 1)) / 4 - (float4)(18, 7.5f, 4.5f, 0);
}

// For each kind: the lanes that are its coordinates, their sizes (a layer is never normalized), and its own queries.
#define LANES_image1d_t x
#define LANES_image1d_buffer_t x
#define LANES_image1d_array_t xy
#define LANES_image2d_t xy
#define LANES_image2d_array_t xyzw
#define LANES_image3d_t xyzw
#define SIZE_image1d_t (float4)(12, 1, 1, 1)
#define SIZE_image1d_array_t (float4)(12, 1, 1, 1)
#define SIZE_image2d_t (float4)(12, 5, 1, 1)
#define SIZE_image2d_array_t (float4)(12, 5, 1, 1)
#define SIZE_image3d_t (float4)(12, 5, 3, 1)
#define MORE_image1d_t (int4)0
#define MORE_image1d_buffer_t (int4)0
#define MORE_image1d_array_t (int4)((int)get_image_array_size(image))
#define MORE_image2d_t (int4)(get_image_dim(image), get_image_height(image), 0)
#define MORE_image2d_array_t (int4)(get_image_dim(image), get_image_height(image), (int)get_image_array_size(image))
#define MORE_image3d_t get_image_dim(image) + 100 * (int4)(get_image_height(image), get_image_depth(image), 0, 0)

#define QUERIES(Image)                                                                                         \
    PUT((int4)(get_image_width(image), get_image_channel_order(image), get_image_channel_data_type(image), 0)) \
    PUT(MORE_##Image)
#define AT(Image, normalized, inside) (position(inside) / (normalized ? SIZE_##Image : (float4)1)).LANES_##Image
#define AT_PIXEL(Image, inside) convert_int4_rtn(position(inside)).LANES_##Image

#define UNSAMPLED(suffix, Image)                                                         \
    kernel void unsampled_##suffix##_##Image(global uint4* out, read_only Image image) { \
        START PUT(read_image##suffix(image, AT_PIXEL(Image, true))) QUERIES(Image)       \
    }

// `traits` says whether the sampler is normalized, has no addressing mode, and takes whole coordinates.
#define ARGUMENT(suffix, Image)                                                                          \
    kernel void argument_##suffix##_##Image(global uint4* out, read_only Image image, sampler_t sampler, \
                                            int4 traits) {                                               \
        START PUT(read_image##suffix(image, sampler, AT(Image, traits.x, traits.y)))                     \
        if (traits.z)                                                                                    \
            PUT(read_image##suffix(image, sampler, AT_PIXEL(Image, traits.y)))                           \
    }

#define EACH_SAMPLER(F, filter, suffix, Image)                                          \
    F(FALSE, NONE, filter, suffix, Image) F(FALSE, CLAMP, filter, suffix, Image)        \
    F(FALSE, CLAMP_TO_EDGE, filter, suffix, Image) F(TRUE, NONE, filter, suffix, Image) \
    F(TRUE, CLAMP, filter, suffix, Image) F(TRUE, CLAMP_TO_EDGE, filter, suffix, Image) \
    F(TRUE, REPEAT, filter, suffix, Image) F(TRUE, MIRRORED_REPEAT, filter, suffix, Image)
#define DECLARE(normalized, addressing, filter, suffix, Image) \
    constant sampler_t normalized##_##addressing##_##filter =  \
        CLK_NORMALIZED_COORDS_##normalized | CLK_ADDRESS_##addressing | CLK_FILTER_##filter;
EACH_SAMPLER(DECLARE, NEAREST, , )
EACH_SAMPLER(DECLARE, LINEAR, , )

#define READ(normalized, addressing, filter, suffix, Image)             \
    PUT(read_image##suffix(image, normalized##_##addressing##_##filter, \
                           AT(Image, CLK_NORMALIZED_COORDS_##normalized, CLK_ADDRESS_##addressing == CLK_ADDRESS_NONE)))
#define LINEAR_f(Image) EACH_SAMPLER(READ, LINEAR, f, Image)
#define LINEAR_i(Image)
#define LINEAR_ui(Image)
#define CONSTANT(suffix, Image)                                                                     \
    kernel void constant_##suffix##_##Image(global uint4* out, read_only Image image) {             \
        const sampler_t own = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST; \
        START EACH_SAMPLER(READ, NEAREST, suffix, Image) LINEAR_##suffix(Image)                     \
        PUT(read_image##suffix(image, FALSE_NONE_NEAREST, AT_PIXEL(Image, true)))                   \
        PUT(read_image##suffix(image, FALSE_CLAMP_TO_EDGE_NEAREST, AT_PIXEL(Image, false)))         \
        PUT(read_image##suffix(image, own, AT_PIXEL(Image, false)))                                 \
    }

// Some colors are beyond the format's range.
#define COLOR_f(bits) convert_float4(bits % 3000) / 1024 - 1.25f
#define COLOR_i(bits) as_int4(bits) >> as_int4(bits.yzwx % 32)
#define COLOR_ui(bits) bits >> bits.yzwx % 32
#define WRITE(suffix, Image)                                                             \
    kernel void write_##suffix##_##Image(global uint4* out, write_only Image image) {    \
        const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0); \
        const uint4 bits = random(at.x + 12 * at.y + 60 * at.z);                         \
        write_image##suffix(image, at.LANES_##Image, COLOR_##suffix(bits));              \
        START QUERIES(Image)                                                             \
    }

#define EACH_COLOR(F, Image) F(f, Image) F(i, Image) F(ui, Image)
#define WITHOUT_SAMPLERS(Image) EACH_COLOR(UNSAMPLED, Image) EACH_COLOR(WRITE, Image)
#define WITH_SAMPLERS(Image) WITHOUT_SAMPLERS(Image) EACH_COLOR(ARGUMENT, Image) EACH_COLOR(CONSTANT, Image)
WITHOUT_SAMPLERS(image1d_buffer_t)
WITH_SAMPLERS(image1d_t)
WITH_SAMPLERS(image1d_array_t)
WITH_SAMPLERS(image2d_t)
WITH_SAMPLERS(image2d_array_t)
WITH_SAMPLERS(image3d_t)

// Images and samplers that go through functions, branches and another kernel.
typedef sampler_t Sampler;

__attribute__((noinline)) float4 fetch(read_only image2d_t image, sampler_t sampler) {
    return read_imagef(image, sampler, position(false).xy);
}

kernel void passed_on(global uint4* out, read_only image2d_t first, read_only image2d_t second, Sampler sampler) {
    START PUT(fetch(first, sampler)) PUT(fetch(second, FALSE_CLAMP_TO_EDGE_NEAREST))
    if (get_global_id(0) % 3 == 0)
        PUT(fetch(first, FALSE_CLAMP_TO_EDGE_LINEAR))
    else
        PUT(fetch(second, sampler))
}

kernel void called(global uint4* out, read_only image2d_t first, read_only image2d_t second, sampler_t sampler) {
    passed_on(out, second, first, sampler);
    passed_on(out + 4, first, second, FALSE_CLAMP_NEAREST);
}
