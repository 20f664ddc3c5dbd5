// Writes what the work-item functions give, so that a launch's offset and shape must all be right.
kernel void launch(global uint* out) {
    size_t item = 0;
    for (int d = 2; d >= 0; --d)
        item = item * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    global uint* row = out + item * 24;
    for (uint d = 0; d < 3; ++d) {
        row[8 * d + 0] = get_global_id(d);
        row[8 * d + 1] = get_global_size(d);
        row[8 * d + 2] = get_global_offset(d);
        row[8 * d + 3] = get_group_id(d);
        row[8 * d + 4] = get_num_groups(d);
        row[8 * d + 5] = get_local_id(d);
        row[8 * d + 6] = get_local_size(d);
    }
}
