// `nvidia:all` and `nvidia:sm_<n>`: one PTX for each job, a cubin of it for each GPU, and the PTX behind
// them.
#pragma once

#include "backends/common/backend.hpp"

namespace clembed::generator {

std::unique_ptr<Backend> make_nvidia_backend(const std::vector<Selector>& selectors,
                                             const LocalDevices& devices, const BackendContext& context);

} // namespace clembed::generator
