// A seeded sequence of program and kernel calls, made with the plain OpenCL API, and all that they answer.
#pragma once

#include <CL/cl.h>

#include <map>
#include <string>
#include <vector>

/// A text with includes, from write_texts.cpp. Its kernel is `probe`.
struct Text {
    std::string source;
    std::string options;
    /// For clCompileProgram, if it gets `headers` as programs.
    std::string options_without_headers;
    std::map<std::string, std::string> headers;
};

struct Setting {
    cl_context context = nullptr;
    std::vector<cl_device_id> devices;
    std::string text; ///< That of plain.cl.
    std::vector<Text> texts;
    bool clones = false; ///< Whether the platform has clCloneKernel.

    // Drivers' faults, which leave nothing to compare with.

    /// Oclgrind crashes after it has rebuilt a program that has kernels, and answers two queries from memory
    /// that is freed or was never set. It also forgets the options of a link.
    bool is_oclgrind = false;
    /// Intel's runtime refuses the program that CL_KERNEL_PROGRAM gives, once the host has released it. It
    /// also crashes in clCreateKernelsInProgram on a compiled object, and may fail to build one again.
    bool is_intel = false;
};

/// One line for each call.
std::string transcript(const Setting& setting, unsigned seed);

/// Prints the transcripts of some seeds. It knows nothing of clembed. CLEMBED_TEST_PLATFORM chooses a
/// platform. The arguments are: <plain.cl> <first seed> <seeds> <threads> [<folder of a text>...]
__attribute__((visibility("default"))) int print_transcripts(const std::vector<std::string>& arguments);
