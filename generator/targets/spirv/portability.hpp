// Which devices take a SPIR-V module, and how it is kept within reach of more of them.
#pragma once

#include "targets/spirv/spirv_module.hpp"

namespace clembed::generator {

/// The device macros that stand for the module's capabilities, as BlobInfo::assumed_macros. Throws
/// Unsupported for a capability that no query proves.
Strings needed_macros(const SpirvModule& module);

/// Gives each choice between vectors in LLVM IR a vector as its condition. SPIR-V needs that before 1.4, and
/// the translator does not see to it.
std::string with_vector_conditions(std::string_view ir);

/// Gives printf a pointer to the first character of its format. From opaque pointers the translator would
/// make one to the whole array, which SPIR-V's own tools refused until lately.
std::string with_character_formats(std::string_view ir);

} // namespace clembed::generator
