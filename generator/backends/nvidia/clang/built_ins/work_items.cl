// The work-item functions, barriers, fences and asynchronous copies.

// The driver splits a large NDRange into several launches, and describes the whole in %envreg registers. %ctaid and
// %nctaid describe only the present launch.
#define ENVREG(n) uint envreg##n(void) __asm("llvm.nvvm.read.ptx.sreg.envreg" #n);
ENVREG(0) ENVREG(1) ENVREG(2) ENVREG(3) ENVREG(4) ENVREG(5) ENVREG(6) ENVREG(7) ENVREG(8) ENVREG(9)

#define BY_DIMENSION(name, x, y, z, beyond) \
    HELPER size_t name(uint d) { return (uint)(d == 0 ? x() : d == 1 ? y() : d == 2 ? z() : beyond); }
#define GPU_REGISTER(name, register, beyond)                                                     \
    BY_DIMENSION(name, __nvvm_read_ptx_sreg_##register##_x, __nvvm_read_ptx_sreg_##register##_y, \
                 __nvvm_read_ptx_sreg_##register##_z, beyond)

GPU_REGISTER(local_id, tid, 0)
GPU_REGISTER(local_size, ntid, 1)
GPU_REGISTER(group_in_launch, ctaid, 0)
BY_DIMENSION(first_group, envreg0, envreg1, envreg2, 0)
BY_DIMENSION(first_item, envreg3, envreg4, envreg5, 0) // The global offset, plus the items of earlier launches.
BY_DIMENSION(group_count, envreg6, envreg7, envreg8, 1)

HELPER size_t global_id(uint d) { return group_in_launch(d) * local_size(d) + local_id(d) + first_item(d); }
HELPER size_t global_size(uint d) { return group_count(d) * local_size(d); }
HELPER size_t global_offset(uint d) { return first_item(d) - first_group(d) * local_size(d); }
HELPER size_t past_offset(uint d) { return global_id(d) - global_offset(d); }
HELPER size_t place_in_group(void) {
    return (local_id(2) * local_size(1) + local_id(1)) * local_size(0) + local_id(0);
}

BUILT_IN uint get_work_dim(void) { return envreg9(); }
BUILT_IN size_t get_local_id(uint d) { return local_id(d); }
// The mask changes no value, since a group has at most 1,024 items. It tells LLVM that an int which counts up to the
// size cannot overflow, so that such a loop can be unrolled.
BUILT_IN size_t get_local_size(uint d) { return local_size(d) & 2047; }
BUILT_IN size_t get_enqueued_local_size(uint d) { return local_size(d); }
BUILT_IN size_t get_group_id(uint d) { return group_in_launch(d) + first_group(d); }
BUILT_IN size_t get_num_groups(uint d) { return group_count(d); }
BUILT_IN size_t get_global_id(uint d) { return global_id(d); }
BUILT_IN size_t get_global_size(uint d) { return global_size(d); }
BUILT_IN size_t get_global_offset(uint d) { return global_offset(d); }
BUILT_IN size_t get_local_linear_id(void) { return place_in_group(); }
BUILT_IN size_t get_global_linear_id(void) {
    return (past_offset(2) * global_size(1) + past_offset(1)) * global_size(0) + past_offset(0);
}

BUILT_IN void barrier(cl_mem_fence_flags flags) { __syncthreads(); }
BUILT_IN void work_group_barrier(cl_mem_fence_flags flags) { __syncthreads(); }

// As in NVIDIA's compiler, mem_fence orders accesses within the group, and read_mem_fence and write_mem_fence order
// global ones across the GPU.
HELPER void wide_fence(cl_mem_fence_flags flags) {
    if (flags & CLK_GLOBAL_MEM_FENCE)
        __nvvm_membar_gl();
    else
        __nvvm_membar_cta();
}
BUILT_IN void mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }
BUILT_IN void read_mem_fence(cl_mem_fence_flags flags) { wide_fence(flags); }
BUILT_IN void write_mem_fence(cl_mem_fence_flags flags) { wide_fence(flags); }

// Each work-item copies its share at once, so wait_group_events only has to be a barrier.
#define COPY(to_index, from_index)                                      \
    const size_t items = local_size(0) * local_size(1) * local_size(2); \
    for (size_t i = place_in_group(); i < count; i += items)            \
        to[to_index] = from[from_index];                                \
    return event;
#define PLAIN_COPY(N, T, S, U, name)                                                                           \
    BUILT_IN event_t name(local T##N* to, const global T##N* from, size_t count, event_t event) { COPY(i, i) } \
    BUILT_IN event_t name(global T##N* to, const local T##N* from, size_t count, event_t event) { COPY(i, i) }
#define STRIDED_COPY(N, T, S, U, name)                                                                           \
    BUILT_IN event_t name(local T##N* to, const global T##N* from, size_t count, size_t stride, event_t event) { \
        COPY(i, i * stride)                                                                                      \
    }                                                                                                            \
    BUILT_IN event_t name(global T##N* to, const local T##N* from, size_t count, size_t stride, event_t event) { \
        COPY(i * stride, i)                                                                                      \
    }
#define NO_PREFETCH(N, T, S, U, name) \
    BUILT_IN void name(const global T##N* from, size_t count) {}

DEFINE(async_work_group_copy, NUMBERS, PLAIN_COPY)
DEFINE(async_work_group_strided_copy, NUMBERS, STRIDED_COPY)
DEFINE(prefetch, NUMBERS, NO_PREFETCH)
BUILT_IN void wait_group_events(int count, event_t* events) { __syncthreads(); }
