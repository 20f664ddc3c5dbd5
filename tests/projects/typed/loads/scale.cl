kernel void scale(global int* out, T x) { *out = x * BY; }
