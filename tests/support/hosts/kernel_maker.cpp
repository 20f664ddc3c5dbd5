// The other half of builder.cpp.
#include <CL/cl.h>

extern "C" cl_int make_kernel(cl_program program) {
    cl_int status = 1;
    clCreateKernel(program, "value", &status);
    return status;
}
