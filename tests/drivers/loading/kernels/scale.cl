kernel void answer(global int* data) {
    data[0] = FACTOR * 10 + OFFSET;
}
