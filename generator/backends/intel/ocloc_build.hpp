#pragma once

#include "backends/intel/ocloc.hpp"

namespace clembed::generator {

/// The IP version of one of an Intel backend's GPUs.
Architecture intel_architecture_of(const SelectedGpu& gpu);

/// Compiles the job to SPIR-V for its first GPU, and that to a zebin for each.
Product make_zebins(const Job& job, const Ocloc& ocloc, const BackendContext& context);

} // namespace clembed::generator
