// The assembler inside NVIDIA's driver, which needs no CUDA toolkit. It runs in a child process, so each
// request is a WorkOrder::for_target, and each answer a WorkReport::from_target.
//
// For its own GPU, the driver's cache gives the very code that a build from source runs. For the others there
// is only its linker, which optimises less and puts a variable at the address NULL.
#pragma once

#include "targets/nvidia/ptx/assembly.hpp"
#include "worker/worker.hpp"

namespace clembed::generator {

/// The warning that goes with a cubin from the linker.
inline constexpr std::string_view linked_code_is_slower =
    "the driver's linker made a cubin, whose kernels can be slower than from source. Install the CUDA "
    "toolkit, so that nvidia: selectors use its ptxas";

/// Why the linker makes none of PTX that may_compare_addresses().
inline constexpr std::string_view linked_code_has_null =
    "it may compare a local or constant pointer with NULL, where the driver's linker puts a variable. "
    "Install the CUDA toolkit, so that nvidia: selectors use its ptxas";

/// What becomes of the PTX that a Task::build gives, for the GPU that built it.
struct OwnCubin {
    AssemblerRun cubin;
    std::string ptx; ///< With the lowest version that works, if that is known.
};

/// Starting the driver takes longer than loading both blobs, so the same child can reload them.
std::string ask_for_own_cubin(bool reload);
OwnCubin read_own_cubin(std::string_view answer);

/// For a Task::target_work. Both requests take the assembler's options from the job.
std::string ask_for_assembly(const AssemblyOrder& order);
Assembly read_assembly(std::string_view answer);

/// The TargetWork that answers them.
std::string link_in_child(const WorkOrder& order, const WorkReport& report, const Reload& reload);

} // namespace clembed::generator
