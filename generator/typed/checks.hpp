// What must hold of a kernel wherever it is compiled, for the typed header to be right.
#pragma once

#include "core/format/kernel_checks.hpp"
#include "typed/signatures.hpp"

namespace clembed::generator {

/// Nothing if a host would set the two kernels' arguments alike. Otherwise it is what holds of each at the
/// first difference, such as "its argument 2 is `float dt`".
std::optional<std::pair<std::string, std::string>> first_difference(const KernelSignature& one,
                                                                    const KernelSignature& other);

/// The same conditions as OpenCL C, for a load that compiles the source.
KernelChecks checks_of(const Signatures& signatures);

} // namespace clembed::generator
