// From a candidate's bytes to a program that is checked to be what source would give.
#pragma once

#include "core/select/plan.hpp"
#include "opencl/driver.hpp"

namespace clembed::detail {

/// Builds any candidate but source on the driver's one device. Throws Error.
Built build_blob(const Driver& driver, const Candidate& candidate);

/// Throws Error if a program made from the blob lacks a kernel, or the argument names that its options ask
/// for.
void check_program(const Driver& driver, cl_program program, const BlobInfo& blob);

} // namespace clembed::detail
