#include "outer.h"

kernel void answer(global int* data) {
    data[0] = twice_plus_step(data[1] * 100) + twice(data[1] * 10);
}
