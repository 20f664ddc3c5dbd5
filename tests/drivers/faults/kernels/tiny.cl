#include "value.h"

#if VALUE < 0
#error VALUE is negative
#elif VALUE == 13
#warning VALUE is unlucky
#endif

kernel void answer(global int* data) {
    data[0] = VALUE;
}

kernel void other(global int* data) {}
