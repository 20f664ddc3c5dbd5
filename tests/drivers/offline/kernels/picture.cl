kernel void picture(global uint* out, read_only image2d_t in) {
    const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const int i = get_global_id(0);
    vstore4(read_imageui(in, nearest, (int2)(i - 1, i % 2)), i, out);
}
