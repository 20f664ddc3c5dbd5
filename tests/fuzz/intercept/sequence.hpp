// A seeded sequence of program and kernel calls, made with the plain OpenCL API, and all that they answer.
#pragma once

#include <CL/cl.h>

#include <string>
#include <vector>

struct Setting {
    cl_context context = nullptr;
    std::vector<cl_device_id> devices;
    std::string text;    ///< That of plain.cl.
    bool clones = false; ///< Whether the platform has clCloneKernel.

    // Drivers' faults, which leave nothing to compare with.

    /// Oclgrind crashes after it has rebuilt a program that has kernels, and answers two queries from memory
    /// that is freed or was never set.
    bool is_oclgrind = false;
    /// Intel's runtime refuses the program that CL_KERNEL_PROGRAM gives, once the host has released it.
    bool is_intel = false;
};

/// One line for each call.
std::string transcript(const Setting& setting, unsigned seed);
