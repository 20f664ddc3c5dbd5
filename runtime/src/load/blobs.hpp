// From candidates' bytes to a program that is checked to be what source would give.
#pragma once

#include "core/select/plan.hpp"
#include "opencl/driver.hpp"

namespace clembed::detail {

/// One for each device of a Driver. All are binaries, or all are SPIR-V, or all are source.
using Candidates = std::vector<const Candidate*>;

/// A payload that another thread has already checked and unpacked.
struct Unpacked {
    const Candidate* candidate = nullptr;
    std::string_view payload;
};

/// Builds candidates that are not source. Throws Error, also if the program then lacks a kernel, or lacks the
/// argument names that its options ask for.
Built build_blobs(const Driver& driver, const Candidates& candidates, Unpacked ahead = {});

} // namespace clembed::detail
