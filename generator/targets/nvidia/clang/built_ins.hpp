// The built-in functions whose form is agreed with NVIDIA's OpenCL driver, which libclc does not know.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// An IR module with the work-item functions that depend on the launch. libclc's ignore the global offset,
/// and are wrong where the driver splits a large grid into several launches.
std::string nvidia_work_item_functions();

/// libclc leaves native_sin and its kin to LLVM's intrinsics, which the PTX back end cannot lower. This puts
/// PTX's approximate instructions in their place.
std::string with_native_functions(std::string ir);

/// Turns calls of printf into calls of the driver's vprintf. Throws Unsupported for an argument that is
/// neither a scalar nor a string literal.
std::string with_vprintf(std::string_view ir);

} // namespace clembed::generator
