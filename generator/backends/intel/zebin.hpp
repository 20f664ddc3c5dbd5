// What decides whether Intel's GPU driver loads a zebin, its format of machine code, as it is.
#pragma once

#include "core/model/architecture.hpp"
#include "worker/job.hpp"

namespace clembed::generator {

/// Throws Unsupported if the driver would compile the zebin again from its IR, or would have to. Bytes of
/// another format pass.
void require_loadable(std::string_view zebin, const Architecture& gpu);

} // namespace clembed::generator
