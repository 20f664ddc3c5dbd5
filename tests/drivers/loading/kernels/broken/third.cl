kernel void answer(global int* data) {
    data[0] = first() + second() + undeclared;
}
