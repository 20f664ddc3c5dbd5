// NVIDIA's binary is PTX, which the driver compiles again at each load. The cubin made from it loads at once;
// the PTX stays behind it for other GPUs and driver branches.
#pragma once

#include "targets/common/target.hpp"

namespace clembed::generator {

std::unique_ptr<Backend> make_nvidia_driver_backend(const LocalDevice& device, const BackendContext& context);

/// The TargetWork that turns the PTX into a cubin.
std::string link_cubin_in_child(const WorkOrder& order, const WorkReport& report);

} // namespace clembed::generator
