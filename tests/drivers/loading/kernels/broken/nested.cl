#include "middle.h"

kernel void answer(global int* data) {
    data[0] = deep();
}
