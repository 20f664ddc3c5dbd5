int one(void) { return 1; }
kernel void of_library(global int* out, long n) { *out = n; }
