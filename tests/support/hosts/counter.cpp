// A program with a variable at program scope, which its kernel counts up. Each argument is one step:
//
//   -<options>  Build with these options, and print the status.
//   count       Create the kernel, launch it, print the variable, and release the kernel.
//   hold        Create a kernel, and keep it.
//   read        Print the variable, through Intel's extension.
#include <CL/cl.h>

#include <iostream>
#include <string>
#include <vector>

namespace {

cl_int count(cl_context context, cl_command_queue queue, cl_program program) {
    cl_int value = -1;
    cl_kernel kernel = clCreateKernel(program, "count", nullptr);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof value, nullptr, nullptr);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &out);
    const size_t one = 1;
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr);
    // A driver drops a launch's reference in its own time, and refuses a build until it has.
    for (cl_uint references = 2; kernel != nullptr && references > 1;)
        clGetKernelInfo(kernel, CL_KERNEL_REFERENCE_COUNT, sizeof references, &references, nullptr);
    clReleaseKernel(kernel);
    return value;
}

cl_int read_variable(cl_platform_id platform, cl_command_queue queue, cl_program program) {
    using Read = cl_int (*)(cl_command_queue, cl_program, const char*, cl_bool, size_t, size_t, void*,
                            cl_uint, const cl_event*, cl_event*);
    const auto read = reinterpret_cast<Read>(
        clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueReadGlobalVariableINTEL"));
    cl_int value = 0;
    const cl_int status =
        read(queue, program, "counter", CL_TRUE, sizeof value, 0, &value, 0, nullptr, nullptr);
    return status == CL_SUCCESS ? value : status;
}

} // namespace

int main(int argc, char** argv) {
    cl_platform_id platform = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    cl_device_id devices[2] = {};
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, nullptr);
    cl_device_id device = devices[0];
    cl_context context =
        clCreateContext(nullptr, devices[1] != nullptr ? 2 : 1, devices, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char* text = "global int counter;\nkernel void count(global int* out) { *out = ++counter; }\n";
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    for (const std::string& step : std::vector<std::string>(argv + 1, argv + argc)) {
        if (step == "count")
            std::cout << count(context, queue, program) << '\n';
        else if (step == "hold")
            clCreateKernel(program, "count", nullptr);
        else if (step == "read")
            std::cout << read_variable(platform, queue, program) << '\n';
        else
            std::cout << "status " << clBuildProgram(program, 1, &device, step.c_str(), nullptr, nullptr)
                      << '\n';
    }
}
