uint collatz_step(uint n);

kernel void linked(global uint* out) {
    out[get_global_id(0)] = collatz_step(get_global_id(0));
}
