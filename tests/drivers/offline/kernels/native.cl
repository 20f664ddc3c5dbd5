// The native functions may be inexact, so their results are rounded to sixteenths. None lies near a tie.
kernel void native(global int* out) {
    const float x = 1.5f + out[0];
    const float4 v = (float4)(x, x / 4, x + 0.75f, x * 2);
    const float8 scalars = (float8)(native_sin(x), native_cos(x), native_exp(x), native_exp2(x),
                                    native_exp10(x), native_log(x + 1), native_log2(x), native_log10(x));
    vstore8(convert_int8_rte(16 * scalars), 0, out);
    vstore4(convert_int4_rte(16 * native_sin(v)), 2, out);
    vstore3(convert_int3_rte(16 * native_exp2(v.xyz)), 4, out);
}
