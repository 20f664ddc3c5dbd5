// data[1] is 1, the bits of the smallest denormal. The answer is 2, or 0 where denormals are flushed.
kernel void answer(global int* data) {
    data[0] = as_int(as_float(data[1]) * (data[1] + 1));
}
