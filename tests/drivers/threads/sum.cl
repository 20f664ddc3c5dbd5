kernel void answer(global int* data) {
    data[0] = data[1] + TERM;
}
