// Tests the macros of extensions, as kernels for several vendors do.
#ifdef cl_intel_required_subgroup_size
#define WIDTH __attribute__((intel_reqd_sub_group_size(16)))
#elif defined(cl_qcom_reqd_sub_group_size)
#error "no such GPU is tested"
#else
#define WIDTH
#endif

WIDTH kernel void extensions(global int* x) {
#if defined(cl_khr_expect_assume) || __has_builtin(__builtin_assume)
    x[1] = 1;
#endif
}
