// NVIDIA's binary is PTX, which the driver compiles again at each load. The cubin made from it loads at once;
// the PTX stays behind it for other GPUs and older drivers.
#pragma once

#include "backends/common/provider.hpp"

namespace clembed::generator {

std::unique_ptr<Backend> make_nvidia_driver_backend(const LocalDevice& device, const BackendContext& context);

} // namespace clembed::generator
