#include "core/vendors/nvidia.hpp"
#include "backends/nvidia/assembler.hpp"
#include "backends/nvidia/clang/from_clang.hpp"
#include "backends/nvidia/every_gpu.hpp"
#include "backends/nvidia/from_driver.hpp"
#include "backends/nvidia/in_driver.hpp"

namespace clembed::generator {

Target nvidia_target() {
    Target target{"nvidia", clang_ptx_tools()};
    target.tools.push_back(&ptxas_tool);
    target.platform = nvidia_platform;
    target.make_driver_backend = make_nvidia_driver_backend;
    target.work_in_child = assemble_in_child;
    target.make_shared_backend = make_nvidia_backend;
    return target;
}

} // namespace clembed::generator
