#ifndef N
#define N 1
#endif

kernel void second(global int* out, const uint unused) { *out = 20 + N; }

__attribute__((reqd_work_group_size(1, 1, 1))) __attribute__((vec_type_hint(float4)))
kernel void first(global int* restrict out, const uint ignored) { *out = 10 + N; }
