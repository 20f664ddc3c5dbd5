// ptxas 12.9 and 13.0 assemble some of LLVM's instructions wrongly. docs/compilers.md lists the faults.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Replaces each such instruction by others that mean the same. LLVM's back end chooses these instructions
/// itself, so this works on the PTX and not on the IR.
std::string avoid_ptxas_faults(std::string_view ptx);

} // namespace clembed::generator
