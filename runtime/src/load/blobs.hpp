// From a candidate's bytes to a program that is checked to be what source would give.
#pragma once

#include "core/select/plan.hpp"
#include "opencl/driver.hpp"

namespace clembed::detail {

/// An entry's payload, checked and decoded before anyone asked for it.
struct Unpacked {
    const char* metadata = nullptr; ///< Its address identifies the entry.
    std::string_view payload;
};

/// Builds any candidate but source on the driver's one device. `ahead` is used if it is this candidate's.
/// Throws Error.
Built build_blob(const Driver& driver, const Candidate& candidate, Unpacked ahead = {});

/// Throws Error if a program made from the blob lacks a kernel, or the argument names that its options ask
/// for.
void check_program(const Driver& driver, cl_program program, const BlobInfo& blob);

} // namespace clembed::detail
