// The OpenCL functions that a door intercepts, and the table through which it passes calls on. clSetKernelArg
// and the launches are not intercepted, so they run at full speed, except for launches while recording.
#pragma once

#include "opencl/api.hpp"

// The headers declare this only from OpenCL 2.1 on, and the runtime is compiled against 1.2.
extern "C" CL_API_ENTRY cl_kernel CL_API_CALL clCloneKernel(cl_kernel kernel, cl_int* status);

namespace clembed::detail {

using Notify = void(CL_CALLBACK*)(cl_program program, void* data);

// X(result, OpenCL's name, the member of Door, parameters, arguments)
#define CLEMBED_INTERCEPTED(X)                                                                               \
    X(cl_program, clCreateProgramWithSource, create_program,                                                 \
      (cl_context context, cl_uint count, const char** strings, const size_t* lengths, cl_int* status),      \
      (context, count, strings, lengths, status))                                                            \
    X(cl_int, clRetainProgram, retain_program, (cl_program program), (program))                              \
    X(cl_int, clReleaseProgram, release_program, (cl_program program), (program))                            \
    X(cl_int, clBuildProgram, build_program,                                                                 \
      (cl_program program, cl_uint count, const cl_device_id* devices, const char* options, Notify notify,   \
       void* data),                                                                                          \
      (program, count, devices, options, notify, data))                                                      \
    X(cl_int, clCompileProgram, compile_program,                                                             \
      (cl_program program, cl_uint count, const cl_device_id* devices, const char* options,                  \
       cl_uint header_count, const cl_program* headers, const char** names, Notify notify, void* data),      \
      (program, count, devices, options, header_count, headers, names, notify, data))                        \
    X(cl_program, clLinkProgram, link_program,                                                               \
      (cl_context context, cl_uint count, const cl_device_id* devices, const char* options,                  \
       cl_uint input_count, const cl_program* inputs, Notify notify, void* data, cl_int* status),            \
      (context, count, devices, options, input_count, inputs, notify, data, status))                         \
    X(cl_int, clGetProgramInfo, program_info,                                                                \
      (cl_program program, cl_program_info name, size_t size, void* value, size_t* size_out),                \
      (program, name, size, value, size_out))                                                                \
    X(cl_int, clGetProgramBuildInfo, build_info,                                                             \
      (cl_program program, cl_device_id device, cl_program_build_info name, size_t size, void* value,        \
       size_t* size_out),                                                                                    \
      (program, device, name, size, value, size_out))                                                        \
    X(cl_kernel, clCreateKernel, create_kernel, (cl_program program, const char* name, cl_int* status),      \
      (program, name, status))                                                                               \
    X(cl_int, clCreateKernelsInProgram, create_kernels,                                                      \
      (cl_program program, cl_uint room, cl_kernel * kernels, cl_uint * count_out),                          \
      (program, room, kernels, count_out))                                                                   \
    X(cl_kernel, clCloneKernel, clone_kernel, (cl_kernel kernel, cl_int * status), (kernel, status))         \
    X(cl_int, clRetainKernel, retain_kernel, (cl_kernel kernel), (kernel))                                   \
    X(cl_int, clReleaseKernel, release_kernel, (cl_kernel kernel), (kernel))                                 \
    X(cl_int, clGetKernelInfo, kernel_info,                                                                  \
      (cl_kernel kernel, cl_kernel_info name, size_t size, void* value, size_t* size_out),                   \
      (kernel, name, size, value, size_out))                                                                 \
    X(cl_int, clGetKernelArgInfo, argument_info,                                                             \
      (cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size, void* value,                   \
       size_t* size_out),                                                                                    \
      (kernel, index, name, size, value, size_out))                                                          \
    X(void*, clGetExtensionFunctionAddressForPlatform, extension_function,                                   \
      (cl_platform_id platform, const char* name), (platform, name))

// The same for the functions that are intercepted only while recording.
#define CLEMBED_WATCHED(X)                                                                                   \
    X(cl_int, clEnqueueNDRangeKernel, launch,                                                                \
      (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,                   \
       const size_t* global, const size_t* local, cl_uint wait_count, const cl_event* waits,                 \
       cl_event* event),                                                                                     \
      (queue, kernel, dimensions, offset, global, local, wait_count, waits, event))

/// The functions to which a door passes calls on: those of the loader, or of the next door or layer.
struct Next {
#define CLEMBED_NEXT_MEMBER(result, name, ...) decltype(&::name) name; // NOLINT(bugprone-macro-parentheses)
    CLEMBED_INTERCEPTED(CLEMBED_NEXT_MEMBER)
    CLEMBED_WATCHED(CLEMBED_NEXT_MEMBER)
#undef CLEMBED_NEXT_MEMBER

    /// The same library's functions, in the table that the rest of the runtime takes.
    Api api;
};

/// Fills a Next by calling `find(member, name)` for each function pointer. `find` must set the member.
template <typename Find>
Next find_entry_points(Find find) {
    Next next{};
#define CLEMBED_FIND_NEXT(result, name, ...) find(next.name, #name);
#define CLEMBED_FIND_API(name) find(next.api.name, #name);
    CLEMBED_INTERCEPTED(CLEMBED_FIND_NEXT)
    CLEMBED_WATCHED(CLEMBED_FIND_NEXT)
    CLEMBED_ENTRY_POINTS(CLEMBED_FIND_API)
#undef CLEMBED_FIND_NEXT
#undef CLEMBED_FIND_API
    return next;
}

} // namespace clembed::detail
