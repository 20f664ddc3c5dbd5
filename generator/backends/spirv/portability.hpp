// Which devices take a SPIR-V module.
#pragma once

#include "backends/spirv/spirv_module.hpp"

namespace clembed::generator {

/// The device macros that stand for the module's capabilities, as BlobInfo::assumed_macros. Throws
/// Unsupported for a capability that no query proves.
Strings needed_macros(const SpirvModule& module);

} // namespace clembed::generator
