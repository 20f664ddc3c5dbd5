kernel void plain(global float* x, constant float* factors, local float* shared) {
    shared[get_local_id(0)] = sin(x[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = shared[0] * factors[1];
}
