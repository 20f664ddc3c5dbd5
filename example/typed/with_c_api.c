/* A typed kernel in C, with the plain OpenCL API, on the first platform's default device. */
#define CL_TARGET_OPENCL_VERSION 120
#include <kernels_typed.h>

#include <stdio.h>
#include <stdlib.h>

typedef kernels_typed_particles_Body Body;
typedef kernels_typed_particles_Step Step;

static void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "with_c_api: %s failed with %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

static void simulate(cl_context context, cl_device_id device, cl_program program, Body* bodies,
                     size_t count) {
    const size_t bytes = count * sizeof(Body);
    cl_int status = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, bodies, &status);
    check(status, "clCreateBuffer");
    cl_kernel advance = clCreateKernel(program, kernels_typed_particles_advance_name, &status);
    check(status, "clCreateKernel");

    const Step forces = {.gravity = {{0, -10, 0}}, .stiffness = 5};
    check(kernels_typed_particles_advance_set(advance, buffer, forces, 0.1F, count * sizeof(cl_float3)),
          "clSetKernelArg");

    for (int step = 0; step < 10; ++step)
        check(clEnqueueNDRangeKernel(queue, advance, 1, NULL, &count,
                                     kernels_typed_particles_advance_reqd_work_group_size, 0, NULL, NULL),
              "clEnqueueNDRangeKernel");
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, bodies, 0, NULL, NULL),
          "clEnqueueReadBuffer");
    clReleaseKernel(advance);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
}

int main(void) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    cl_int status = CL_SUCCESS;
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
    clembed_program* program = NULL;
    check(clembed_load(kernels_particles, context, device, NULL, &program, NULL), "clembed_load");

    enum { count = 4 };
    Body bodies[count];
    for (int i = 0; i < count; ++i)
        bodies[i] = (Body){.position = {{(float)i, 100, 0}}, .mass = 2};
    simulate(context, device, clembed_program_get(program), bodies, count);

    /* The springs cancel out, so the centre falls freely: by 10 * 0.1 * 0.1 * (1 + 2 + ... + 10). */
    float height = 0;
    for (int i = 0; i < count; ++i)
        height += bodies[i].position.s[1] / count;
    printf("particles: %s\nThe centre is at a height of %g.\n",
           clembed_origin_string(clembed_program_origin(program)), height);
    clembed_program_free(program);
    clReleaseContext(context);
    return height > 94.49F && height < 94.51F ? EXIT_SUCCESS : EXIT_FAILURE;
}
