#ifdef NEVER_DEFINED
#include "middle.h"
#endif

kernel void answer(global int* data) {
    data[0] = undeclared;
}
