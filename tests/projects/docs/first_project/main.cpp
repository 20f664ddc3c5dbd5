#define CL_TARGET_OPENCL_VERSION 120
#include <iostream>
#include <kernels.hpp> // Generated: scale.cl is kernels::scale.

int main() {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);

    // In place of clCreateProgramWithSource and clBuildProgram. program.get() is the built cl_program.
    const clembed::Program program = clembed::load(kernels::scale, context, device);
    std::cout << program.explain() << '\n';
}
