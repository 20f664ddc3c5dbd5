#include "core/vendors/nvidia.hpp"
#include "backends/nvidia/assembler.hpp"
#include "backends/nvidia/clang/from_clang.hpp"
#include "backends/nvidia/every_gpu.hpp"
#include "backends/nvidia/from_driver.hpp"
#include "backends/nvidia/in_driver.hpp"

namespace clembed::generator {

BackendProvider nvidia_provider() {
    BackendProvider provider{"nvidia", clang_ptx_tools()};
    provider.tools.push_back(&ptxas_tool);
    provider.platform = nvidia_platform;
    provider.make_driver_backend = make_nvidia_driver_backend;
    provider.vendor_step = assemble_in_child;
    provider.make_offline_backend = make_nvidia_backend;
    return provider;
}

} // namespace clembed::generator
