// What reaches a kernel through the driver's own conventions, and so could be lost in a blob.
typedef struct {
    char small;
    int factor;
    float offset;
} Settings;

constant int primes[4] = {2, 3, 5, 7};

kernel void memories(global int* data, constant int* weights, local int* given, Settings settings) {
    local int own[16];
    const size_t i = get_local_id(0);
    own[i] = data[get_global_id(0)] * settings.factor;
    given[i] = primes[i % 4] * weights[i % 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = own[15 - i] + given[15 - i] + settings.small + (int)settings.offset;
    atomic_add(&data[32], (int)get_global_id(0));
}

kernel void print(global int* data) {
    printf("%d and %.1f\n", data[1] + 41, data[1] / 2.0f);
}

#ifdef __IMAGE_SUPPORT__
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void sample(global int* data, read_only image2d_t image) {
    const int x = get_global_id(0);
    data[x] = (int)read_imagef(image, nearest, (int2)(x, 0)).y * get_image_width(image);
}
#endif
