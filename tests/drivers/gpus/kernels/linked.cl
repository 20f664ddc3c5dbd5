int half_of(int n);

kernel void linked(global int* x) { x[0] = half_of(x[1]); }
