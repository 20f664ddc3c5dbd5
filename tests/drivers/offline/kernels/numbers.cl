// Arithmetic that OpenCL defines exactly, so that every compiler must give the same bits.
#include "numbers.h"

kernel void numbers(global uint* out) {
    const uint i = get_global_id(0);
    const float x = i * STEP - 3.0f;
    const float4 rising = (float4)(x, x + 1.0f, x + 2.0f, x + 3.0f);
    const float4 falling = -rising;
    const float4 chosen = i % 3 == 0 ? rising : falling;
    vstore4(as_uint4(clamp(chosen, -2.0f, 2.0f)), 3 * i, out);
    vstore4(convert_uint4_sat_rte(chosen * 7.0f), 3 * i + 1, out);
    vstore4((uint4)(rotate(i, 29u), mul_hi(i, 0x9e3779b9u), clz(i), as_uint(fma(x, x, floor(x)))), 3 * i + 2,
            out);
}
