kernel void subgroups(global int* x) {
#ifdef cl_khr_subgroups
    x[0] = sub_group_reduce_add(x[1]);
#endif
}
