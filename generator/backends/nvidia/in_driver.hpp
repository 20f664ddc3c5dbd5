// OpenCL's driver as an assembler, which needs no CUDA toolkit. It makes a cubin for its own GPU alone, and
// that is the very code which a build from source runs. The driver is in a child process, so each request is
// a WorkOrder::vendor_request, and each answer a WorkReport::vendor_answer.
#pragma once

#include "backends/nvidia/ptx/assembly.hpp"
#include "worker/worker.hpp"

namespace clembed::generator {

/// What becomes of the PTX that a Task::build gives, for the GPU that built it.
struct OwnCubin {
    std::optional<std::string> cubin; ///< Nothing if the driver's cache cannot be read.
    std::string ptx;
};

/// Starting the driver takes longer than loading both blobs, so the same child can reload them. It then also
/// gives the PTX the lowest version that loads.
std::string ask_for_own_cubin(bool reload);
OwnCubin read_own_cubin(std::string_view answer);

/// For a Task::vendor_step, whose job has the options. The order's only GPU is the driver's own.
std::string ask_for_assembly(const AssemblyOrder& order);
Assembly read_assembly(std::string_view answer);

/// The VendorStep that answers both requests.
std::string assemble_in_child(const WorkOrder& order, const WorkReport& report, const Reload& reload);

} // namespace clembed::generator
