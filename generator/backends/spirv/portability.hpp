// Which devices take a SPIR-V module.
#pragma once

#include "backends/spirv/spirv_module.hpp"

namespace clembed::generator {

/// What a device needs for the module's capabilities, as BlobInfo::assumed_macros: Float64 gives
/// `cl_khr_fp64=1`. Throws Unsupported for a capability that no device query reports.
Strings needed_macros(const SpirvModule& module);

} // namespace clembed::generator
