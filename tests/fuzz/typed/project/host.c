/* Passes the values of cases.inc through the typed bindings, and compares what the kernels saw. It is
 * compiled as C and as C++. It runs on the first platform. */
#define CL_TARGET_OPENCL_VERSION 120
#include <kernels_typed.h>
#ifdef __cplusplus
#include <kernels_typed.hpp>
#endif

#include <stdio.h>
#include <stdlib.h>

static cl_context context;
static cl_command_queue queue;
static cl_mem out;
static size_t compared;
static size_t wrong;

static void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS) {
        printf("%s returned %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

static cl_mem buffer_of(void* bytes, size_t size) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, bytes, NULL);
}

static void compare(cl_kernel kernel, const char* name, const cl_int* expected, size_t size) {
    const size_t one = 1;
    cl_int* seen = (cl_int*)malloc(size);
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL), name);
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, size, seen, 0, NULL, NULL), name);
    for (size_t i = 0; i < size / sizeof(cl_int); ++i, ++compared)
        if (seen[i] != expected[i] && ++wrong < 20)
            printf("%s: out[%zu] is %d, and not %d\n", name, i, seen[i], expected[i]);
    free(seen);
}

#ifdef __cplusplus
#define TEST_KERNEL(name, ...)                                                                               \
    const kernels::typed::random::name kernel(clembed_program_get(program));                                 \
    kernel.set(__VA_ARGS__);                                                                                 \
    compare(kernel.get(), #name, expected, sizeof expected);
#else
#define TEST_KERNEL(name, ...)                                                                               \
    cl_kernel kernel = clCreateKernel(clembed_program_get(program), #name, NULL);                            \
    check(kernels_typed_random_##name##_set(kernel, __VA_ARGS__), #name);                                    \
    compare(kernel, #name, expected, sizeof expected);
#endif

int main(void) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, 1 << 20, NULL, NULL);
    clembed_program* program = NULL;
    clembed_error* error = NULL;
    if (clembed_load(kernels_random, context, device, NULL, &program, &error) != CL_SUCCESS) {
        puts(clembed_error_message(error));
        return EXIT_FAILURE;
    }
#include "cases.inc"
    printf("%s: %zu of %zu numbers are wrong\n", clembed_origin_string(clembed_program_origin(program)),
           wrong, compared);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
