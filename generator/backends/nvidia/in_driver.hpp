// OpenCL's driver as an assembler, which needs no CUDA toolkit. It makes a cubin for its own GPU alone, and
// that is the very code which a build from source runs. The driver is in a child process, so each request is
// a WorkOrder::vendor_request, and each answer a WorkReport::vendor_answer.
#pragma once

#include "backends/nvidia/ptx/assembly.hpp"
#include "worker/worker.hpp"

namespace clembed::generator {

/// The blobs of a Task::build, for the GPU that built it.
struct OwnCubin {
    std::optional<std::string> cubin; ///< Nothing if the driver's cache cannot be read.
    std::string ptx;
};

/// The request for an OwnCubin. With `reload`, the same worker also checks that both blobs load, which saves
/// starting the driver again, and gives the PTX the lowest .version that loads.
std::string ask_for_own_cubin(bool reload);
OwnCubin read_own_cubin(std::string_view answer);

/// The request for an Assembly, in a Task::vendor_step whose job has the build options. The order must have
/// one GPU: the driver's own.
std::string ask_for_assembly(const AssemblyOrder& order);
Assembly read_assembly(std::string_view answer);

/// The VendorStep that answers both requests.
std::string assemble_in_child(const WorkOrder& order, const WorkReport& report, const Reload& reload);

} // namespace clembed::generator
