// What is read from ocloc's output.
#pragma once

#include "backends/common/consulted_macros.hpp"
#include "backends/spirv/spirv_module.hpp"

namespace clembed::generator {

/// The output without ocloc's progress lines. Its -q would hide the diagnostics too.
std::string without_progress(std::string_view output);

/// A text that has one kernel for each of these macros that the compiler defines.
std::string macro_probe(const Names& macros);

/// `kernels` are those of a compiled macro_probe(). Adds their macros to the device's extensions and
/// features.
void add_probed_macros(Identity& device, const Strings& kernels);

/// The kernels that a host can create.
Strings host_kernels(const std::vector<SpirvModule>& modules);

/// The symbols that one of the modules imports and none exports.
Strings unresolved_imports(const std::vector<SpirvModule>& modules);

} // namespace clembed::generator
