kernel void brighten(global uchar* pixels, uchar amount) {
    pixels[get_global_id(0)] = add_sat(pixels[get_global_id(0)], amount);
}
