// The backend for an NVIDIA GPU of this machine. The driver's binary is PTX, which it compiles again at each
// load. So this embeds the cubin, which loads at once, and the PTX as a fallback for other GPUs and older
// drivers.
#pragma once

#include "backends/common/provider.hpp"

namespace clembed::generator {

std::unique_ptr<Backend> make_nvidia_driver_backend(const LocalDevice& device, const BackendContext& context);

} // namespace clembed::generator
