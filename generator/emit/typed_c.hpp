// The part of <target>_typed.h for one kernel: its constants, and functions that set its arguments.
#pragma once

#include "emit/host_types.hpp"

namespace clembed::generator {

/// Each identifier starts with `prefix`, and is added to `globals`.
std::string kernel_functions(std::string_view prefix, const KernelSignature& kernel, HostTypes& types,
                             Scope& globals, bool links_opencl);

} // namespace clembed::generator
