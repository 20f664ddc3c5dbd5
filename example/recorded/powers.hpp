// A small library that writes its kernels at run time: one for each exponent, without a loop.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <stdexcept>
#include <string>

inline std::string write_power_kernel(unsigned long exponent) {
    std::string text = "kernel void power(global uint* value) {\n    uint base = *value, result = 1;\n";
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 == 1)
            text += "    result *= base;\n";
        if (exponent > 1)
            text += "    base *= base;\n";
    }
    return text + "    *value = result;\n}\n";
}

/// Raises 3 to the power with the program, and throws unless the result is right.
inline cl_uint power_of_three(const cl::Program& program, unsigned long exponent) {
    cl_uint value = 3;
    const cl::Buffer buffer(&value, &value + 1, /*readOnly=*/false);
    cl::KernelFunctor<cl::Buffer>(program, "power")(cl::EnqueueArgs(1), buffer);
    cl::copy(buffer, &value, &value + 1);

    cl_uint expected = 1;
    for (unsigned long i = 0; i < exponent; ++i)
        expected *= 3;
    if (value != expected)
        throw std::runtime_error("a wrong result for the exponent " + std::to_string(exponent));
    return value;
}
