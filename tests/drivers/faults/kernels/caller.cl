int help(int x);

kernel void answer(global int* data) {
    data[0] = help(10);
}
