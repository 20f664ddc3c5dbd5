// The entry points behind the public interface. Everything below it is handed an Api.
#pragma once

#include "opencl/api.hpp"

namespace clembed::detail {

/// Those of clembed_set_resolver() if it was called, else the linked ones. Throws Error if there are neither.
const Api& host_api();

/// What the resolver gave for the arguments of typed kernels; null if it gave nothing. A host that links the
/// loader calls these functions itself.
struct Setters {
    decltype(&::clSetKernelArg) value = nullptr;
    cl_int(CL_API_CALL* svm_pointer)(cl_kernel, cl_uint, const void*) = nullptr;
};

extern Setters resolved_setters;

} // namespace clembed::detail
