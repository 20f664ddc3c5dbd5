// Builds a program, and has kernel_maker.cpp create its kernel. It prints that call's status. With PLUG_IN,
// that file is a library which it opens with the flags SCOPE.
#include "../platform.hpp"

#include <cstdio>

#ifdef PLUG_IN
#include <dlfcn.h>
#endif

extern "C" cl_int make_kernel(cl_program program);

int main() {
#ifdef PLUG_IN
    const auto make = reinterpret_cast<decltype(&make_kernel)>(dlsym(dlopen(PLUG_IN, SCOPE), "make_kernel"));
#else
    const auto make = make_kernel;
#endif
    cl_device_id device = testing::test_devices().front();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    const char* text = "kernel void value(global int* out) { *out = 5; }\n";
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    if (clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr) != CL_SUCCESS)
        return 1;
    std::printf("%d\n", make(program));
}
