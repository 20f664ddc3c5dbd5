#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void doubles(global double* x) { *x *= 2; }
