#pragma once

#include "backends/common/backend.hpp"

namespace clembed::generator {

/// Covers all that decides what the backend makes of a job: this executable, the contents of the backend's
/// tools, its device, and the variables of --environment. It covers no path and no time, so it is equal on
/// two machines that have the same software and devices.
Digest toolchain_digest(const Backend& backend, const BackendContext& context);

} // namespace clembed::generator
