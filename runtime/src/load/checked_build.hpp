// Builds a TYPED program from source, so that the device's own compiler confirms what the typed header says.
#pragma once

#include "core/format/kernel_checks.hpp"
#include "opencl/driver.hpp"

namespace clembed::detail {

/// As Driver::build_source(), but it also throws Error if one of the kernels that the program has fails its
/// check.
Built build_checked(const Driver& driver, const std::vector<Compilation>& units, const KernelChecks& checks);

} // namespace clembed::detail
