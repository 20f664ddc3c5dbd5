// Every OpenCL call goes through this table, which callers pass in. It holds OpenCL 1.2 and nothing newer.
#pragma once

#include "core/support/strings.hpp"

#include <clembed/clembed.h>

#include <string>
#include <string_view>

#define CLEMBED_REQUIRED_ENTRY_POINTS(X)                                                                     \
    X(clBuildProgram)                                                                                        \
    X(clCompileProgram)                                                                                      \
    X(clCreateProgramWithBinary)                                                                             \
    X(clCreateProgramWithSource)                                                                             \
    X(clGetDeviceInfo)                                                                                       \
    X(clGetExtensionFunctionAddressForPlatform)                                                              \
    X(clGetPlatformInfo)                                                                                     \
    X(clGetProgramBuildInfo)                                                                                 \
    X(clGetProgramInfo)                                                                                      \
    X(clLinkProgram)                                                                                         \
    X(clReleaseProgram)

// Only typed kernels and the checks of a loaded blob need these, so a host's resolver may lack them.
#define CLEMBED_OPTIONAL_ENTRY_POINTS(X)                                                                     \
    X(clCreateKernel) X(clGetKernelArgInfo) X(clGetKernelInfo) X(clReleaseKernel)

#define CLEMBED_ENTRY_POINTS(X) CLEMBED_REQUIRED_ENTRY_POINTS(X) CLEMBED_OPTIONAL_ENTRY_POINTS(X)

namespace clembed::detail {

using namespace core;

struct Api {
#define CLEMBED_MEMBER(name) decltype(&::name) name; // NOLINT(bugprone-macro-parentheses)
    CLEMBED_ENTRY_POINTS(CLEMBED_MEMBER)
#undef CLEMBED_MEMBER
};

/// The loader's entry points. Defined by api_linked.cpp, or as null by api_unlinked.cpp.
extern const Api* const linked_api;

/// "clBuildProgram returned CL_INVALID_BINARY (-42)".
std::string describe_status(std::string_view call, cl_int status);

/// Throws Error unless `status` is CL_SUCCESS.
void check(std::string_view call, cl_int status);

/// Runs a clGet...Info function for a string, and returns its status. `arguments` are all but its last three,
/// as in `query_string(name, api.clGetDeviceInfo, device, cl_device_info{CL_DEVICE_NAME})`.
template <typename Query, typename... Arguments>
cl_int query_string(std::string& value, Query query, Arguments... arguments) {
    std::size_t size = 0;
    cl_int status = query(arguments..., 0, nullptr, &size);
    value.clear();
    value.resize(status == CL_SUCCESS ? size : 0);
    if (!value.empty())
        status = query(arguments..., value.size(), value.data(), nullptr);
    value.resize(std::string_view(value).find_last_not_of('\0') + 1);
    return status;
}

} // namespace clembed::detail
