// The backend of `nvidia:all` and `nvidia:sm_<n>`. It gets one PTX for each job, and embeds a cubin of it for
// each GPU, and the PTX as a fallback.
#pragma once

#include "backends/common/backend.hpp"

namespace clembed::generator {

std::unique_ptr<Backend> make_nvidia_backend(const std::vector<Selector>& selectors,
                                             const LocalDevices& devices, const BackendContext& context);

} // namespace clembed::generator
