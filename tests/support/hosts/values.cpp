// Builds a kernel for each C expression, with the plain OpenCL API, and prints its value. An expression may
// follow lines of its own, and `|` stands for a line break. With OPENED, it finds OpenCL's functions through
// dlopen.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifdef OPENED
#include <dlfcn.h>
#define CL(name) reinterpret_cast<decltype(&name)>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))
#else
#define CL(name) name
#endif

namespace {

bool print_value(cl_context context, cl_device_id device, char* words) {
    char* expression = words;
    while (char* bar = std::strchr(expression, '|')) {
        *bar = '\n';
        expression = bar + 1;
    }
    char text[1024];
    const int size =
        std::snprintf(text, sizeof text, "%.*skernel void value(global int* out) { *out = %s; }\n",
                      static_cast<int>(expression - words), words, expression);
    const char* start = text;
    const size_t with_terminator = static_cast<size_t>(size) + 1;
    cl_program program = CL(clCreateProgramWithSource)(context, 1, &start, &with_terminator, nullptr);
    if (CL(clBuildProgram)(program, 1, &device, std::getenv("BUILD_OPTIONS"), nullptr, nullptr) !=
        CL_SUCCESS) {
        char log[8192] = {};
        CL(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, nullptr);
        std::fprintf(stderr, "the build failed: %s\n", log);
        return false;
    }
    cl_kernel kernel = CL(clCreateKernel)(program, "value", nullptr);
    CL(clReleaseProgram)(program);
    cl_int value = 0;
    cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, nullptr);
    cl_mem out = CL(clCreateBuffer)(context, CL_MEM_WRITE_ONLY, sizeof value, nullptr, nullptr);
    CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &out);
    CL(clEnqueueTask)(queue, kernel, 0, nullptr, nullptr);
    CL(clEnqueueReadBuffer)(queue, out, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr);
    CL(clReleaseKernel)(kernel);
    std::printf("%d\n", value);
    return true;
}

} // namespace

extern "C" int print_values(int count, char** expressions) {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
#ifdef OPENED
    // As a host does that first looks whether OpenCL is there.
    void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    reinterpret_cast<decltype(&clGetPlatformIDs)>(dlsym(loader, "clGetPlatformIDs"))(1, &platform, nullptr);
    dlclose(loader);
#endif
    CL(clGetPlatformIDs)(1, &platform, nullptr);
    CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
    int failures = 0;
    for (int i = 0; i < count; ++i)
        failures += print_value(context, device, expressions[i]) ? 0 : 1;
    return failures;
}
