// The CUDA toolkit's assembler. libdevice is searched for relative to it.
#pragma once

#include "backends/common/tools.hpp"

namespace clembed::generator {

inline constexpr Tool ptxas_tool{"ptxas", "CLEMBED_PTXAS", "the CUDA toolkit", "/usr/local/cuda/bin/ptxas"};

} // namespace clembed::generator
