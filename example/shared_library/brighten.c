/* A library that opens OpenCL itself and builds its kernel from source, with plain OpenCL calls. Only find()
 * knows of clembed, and through it the build gets the embedded blob. */
#include "brighten.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <brighten_text.h>
#include <clembed/intercept.h>

#include <dlfcn.h>

static void* opencl;

static void* find(const char* name) {
    return clembed_intercept_symbol(name, dlsym(opencl, name));
}

/* A real library looks each function up once, and keeps a table. */
#define CL(function) (__extension__(__typeof__(&(function))) find(#function))

static cl_device_id first_device(void) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    if (opencl == NULL)
        opencl = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (opencl != NULL && CL(clGetPlatformIDs)(1, &platform, NULL) == CL_SUCCESS)
        CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    return device;
}

static cl_kernel make_kernel(cl_context context, cl_device_id device) {
    const char* text = brighten_text;
    cl_program program = CL(clCreateProgramWithSource)(context, 1, &text, NULL, NULL);
    CL(clBuildProgram)(program, 1, &device, "", NULL, NULL);
    cl_kernel kernel = CL(clCreateKernel)(program, "brighten", NULL);
    CL(clReleaseProgram)(program);
    return kernel;
}

int brighten(unsigned char* pixels, size_t count, unsigned char amount) {
    cl_device_id device = first_device();
    if (device == NULL)
        return 0;
    cl_context context = CL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, NULL);
    cl_mem buffer = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, count, pixels, NULL);
    cl_kernel kernel = make_kernel(context, device);
    const int is_done =
        CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &buffer) == CL_SUCCESS &&
        CL(clSetKernelArg)(kernel, 1, sizeof amount, &amount) == CL_SUCCESS &&
        CL(clEnqueueNDRangeKernel)(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL) == CL_SUCCESS &&
        CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, count, pixels, 0, NULL, NULL) == CL_SUCCESS;
    CL(clReleaseKernel)(kernel);
    CL(clReleaseMemObject)(buffer);
    CL(clReleaseCommandQueue)(queue);
    CL(clReleaseContext)(context);
    return is_done;
}
