kernel void any_size(global int* data) {
    data[get_global_id(1) * get_global_size(0) + get_global_id(0)] += get_local_size(0);
}

kernel __attribute__((reqd_work_group_size(32, 1, 1))) void one_size(global int* data) {
    data[get_global_id(0)] += get_local_size(0);
}
