// Work-item functions, what a group does together, atomics, and kernels that call kernels.
#include "results.h"

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define PLACE(d)                                                                            \
    PUT(get_global_id(d)) PUT(get_local_id(d)) PUT(get_group_id(d)) PUT(get_global_size(d)) \
    PUT(get_local_size(d)) PUT(get_num_groups(d)) PUT(get_global_offset(d))

// Of a larger grid, only the last items write.
kernel void place(ARGUMENTS) {
    size_t index = 0;
    size_t count = 1;
    for (uint d = 0; d < get_work_dim(); ++d) {
        index = index * get_global_size(d) + get_global_id(d) - get_global_offset(d);
        count *= get_global_size(d);
    }
    if (count - index > ITEMS)
        return;
    out += index % ITEMS * WORDS_PER_ITEM;
    PUT(get_work_dim()) PLACE(0) PLACE(1) PLACE(2) PLACE(3) PLACE((uint)index % 4)
}

kernel void copies(ARGUMENTS) {
    local ulong plain[100];
    local float4 strided[20];
    prefetch(integers, 100);
    event_t event = async_work_group_copy(plain, integers + get_group_id(0), 100, 0);
    event = async_work_group_strided_copy(strided, (const global float4*)floats, 20, 3, event);
    wait_group_events(1, &event);
    global ulong* own = out + get_group_id(0) * 64 * WORDS_PER_ITEM;
    event = async_work_group_strided_copy(own + 9, plain, 64, WORDS_PER_ITEM, 0);
    wait_group_events(1, &event);
    START(int, integers)
    PUT(plain[99 - get_local_id(0)]) PUT(strided[item % 20])
    barrier(CLK_LOCAL_MEM_FENCE);
    plain[get_local_id(0)] = x;
    mem_fence(CLK_LOCAL_MEM_FENCE);
    write_mem_fence(CLK_GLOBAL_MEM_FENCE);
    read_mem_fence(CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    PUT(plain[63 - get_local_id(0)])
}

// Each item has its own cell, so the old values are fixed. The group's total does not depend on the order.
#define ON_CELL(f, p)                                                                                     \
    *p = x;                                                                                               \
    PUT(f##add(p, y)) PUT(f##sub(p, z)) PUT(f##inc(p)) PUT(f##min(p, y)) PUT(f##dec(p)) PUT(f##max(p, z)) \
    PUT(f##xor(p, x)) PUT(f##and(p, y)) PUT(f##or(p, z)) PUT(f##xchg(p, x)) PUT(f##cmpxchg(p, y, z)) PUT(*p)
#define ATOMICS(f, T)                                         \
    kernel void f##on_##T(ARGUMENTS) {                        \
        START(T, integers)                                    \
        local T cells[65];                                    \
        volatile global T* in_global = (global T*)out++;      \
        volatile local T* in_local = cells + get_local_id(0); \
        ON_CELL(f, in_global) ON_CELL(f, in_local)            \
        cells[64] = 0;                                        \
        barrier(CLK_LOCAL_MEM_FENCE);                         \
        f##add(cells + 64, x);                                \
        barrier(CLK_LOCAL_MEM_FENCE);                         \
        PUT(cells[64])                                        \
    }
ATOMICS(atomic_, int) ATOMICS(atomic_, uint) ATOMICS(atom_, int) ATOMICS(atom_, long) ATOMICS(atom_, ulong)

// The first variable of an address space could have the address 0.
constant int first_table[4] = {1, 2, 3, 4};
kernel void no_variable_is_at_null(ARGUMENTS) {
    START(int, integers)
    local int cells[64];
    constant int* volatile table = first_table;
    local int* volatile cell = cells;
    cell[get_local_id(0)] = table[x & 3];
    barrier(CLK_LOCAL_MEM_FENCE);
    PUT(table != 0) PUT(cell != 0) PUT(cell[y & 63])
}

kernel void exchange_float(ARGUMENTS) {
    START(int, integers)
    volatile global float* cell = (global float*)out++;
    PUT(atomic_xchg(cell, (float)x)) PUT(atomic_xchg(cell, 2.5f))
}

kernel __attribute__((work_group_size_hint(64, 1, 1), vec_type_hint(uint4))) void callee(ARGUMENTS) {
    START(int, integers)
    PUT(x ^ y) PUT(get_local_id(0))
}

void between(ARGUMENTS) {
    callee(out + 2, integers + 1, floats, doubles);
}

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void caller(ARGUMENTS) {
    callee(out, integers, floats, doubles);
    between(out, integers, floats, doubles);
}
