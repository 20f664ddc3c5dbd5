kernel void own(global int* out, short n) { *out = n + one(); }
