// Builds a kernel for each C expression, with the plain OpenCL API, and prints its value. An expression may
// follow lines of its own, and `|` stands for a line break. With OPENED, it finds OpenCL's functions through
// dlopen, and with OPENED=2 passes them through clembed. It reads these variables:
//
//   BUILD_OPTIONS   the options
//   ENDING          text that follows each kernel
//   LINK_OPTIONS    if it is set, the kernel is compiled and then linked
//   HEADER          the text of a header program for that compile, named `given.h` or HEADER_NAME
//   BEFORE_LINK     a shell command, which runs between the two
//   BEFORE_REBUILD  a shell command, after which the program is built a second time
//   GROUP           the work-group size of a launch of 8 items; 0 leaves it to the driver
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifdef OPENED
#include <dlfcn.h>
#if OPENED == 2
#include <clembed/intercept.h>
#define FOUND(name) clembed_intercept_symbol(name, dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name))
#else
#define FOUND(name) dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name)
#endif
#define CL(name) reinterpret_cast<decltype(&name)>(FOUND(#name))
#else
#define CL(name) name
#endif

namespace {

bool runs(const char* command) {
    return std::system(command) == 0; // NOLINT(bugprone-command-processor)
}

cl_int build(cl_device_id device, cl_program program) {
    const char* options = std::getenv("BUILD_OPTIONS");
    const char* command = std::getenv("BEFORE_REBUILD");
    const cl_int status = CL(clBuildProgram)(program, 1, &device, options, nullptr, nullptr);
    return command != nullptr && runs(command)
               ? CL(clBuildProgram)(program, 1, &device, options, nullptr, nullptr)
               : status;
}

// Replaces `program` with the linked one, if there is one.
cl_int compile_and_link(cl_context context, cl_device_id device, cl_program& program) {
    const char* text = std::getenv("HEADER");
    const char* name = std::getenv("HEADER_NAME") != nullptr ? std::getenv("HEADER_NAME") : "given.h";
    cl_program header =
        text != nullptr ? CL(clCreateProgramWithSource)(context, 1, &text, nullptr, nullptr) : nullptr;
    cl_int status = CL(clCompileProgram)(program, 1, &device, std::getenv("BUILD_OPTIONS"),
                                         text != nullptr ? 1 : 0, text != nullptr ? &header : nullptr,
                                         text != nullptr ? &name : nullptr, nullptr, nullptr);
    const char* command = std::getenv("BEFORE_LINK");
    if (status != CL_SUCCESS || (command != nullptr && !runs(command)))
        return CL_COMPILE_PROGRAM_FAILURE;
    if (cl_program linked = CL(clLinkProgram)(context, 1, &device, std::getenv("LINK_OPTIONS"), 1, &program,
                                              nullptr, nullptr, &status)) {
        CL(clReleaseProgram)(program);
        program = linked;
    }
    return status;
}

void launch(cl_command_queue queue, cl_kernel kernel) {
    const char* group = std::getenv("GROUP");
    const size_t global = 8;
    const size_t local = group != nullptr ? std::strtoul(group, nullptr, 10) : 0;
    if (group == nullptr)
        CL(clEnqueueTask)(queue, kernel, 0, nullptr, nullptr);
    else
        CL(clEnqueueNDRangeKernel)
    (queue, kernel, 1, nullptr, &global, local != 0 ? &local : nullptr, 0, nullptr, nullptr);
}

bool print_value(cl_context context, cl_device_id device, char* words) {
    char* expression = words;
    while (char* bar = std::strchr(expression, '|')) {
        *bar = '\n';
        expression = bar + 1;
    }
    const char* ending = std::getenv("ENDING");
    char text[1024];
    const int size = std::snprintf(
        text, sizeof text, "%.*skernel void value(global int* out) { *out = %s; }\n%s",
        static_cast<int>(expression - words), words, expression, ending != nullptr ? ending : "");
    const char* start = text;
    const size_t with_terminator = static_cast<size_t>(size) + 1;
    cl_program program = CL(clCreateProgramWithSource)(context, 1, &start, &with_terminator, nullptr);
    const cl_int status = std::getenv("LINK_OPTIONS") != nullptr ? compile_and_link(context, device, program)
                                                                 : build(device, program);
    if (status != CL_SUCCESS) {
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
    launch(queue, kernel);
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
