#include HEADER

#if VALUE < 0
#error VALUE is still negative
#endif

kernel void answer(global int* data) {
    data[0] = VALUE + 1;
}
