// What turns PTX into cubins on this machine: the toolkit's ptxas, or else NVIDIA's driver.
#pragma once

#include "backends/nvidia/ptx/assembly.hpp"
#include "backends/nvidia/ptx/ptxas.hpp"

namespace clembed::generator {

struct Assembler {
    std::string name;                    ///< As "ptxas 12.9".
    std::uint32_t release = 0;           ///< Of CUDA, as 1209.
    std::optional<LocalDevice> driver{}; ///< The device whose driver it is; nothing for ptxas.

    /// The compute capabilities of the GPUs that `nvidia:all` stands for with this assembler, lowest first.
    /// This runs ptxas, and throws Error if that fails.
    std::vector<std::uint32_t> capabilities(const BackendContext& context) const;

    /// A driver makes cubins for its own GPU alone.
    bool makes_cubin_for(std::uint32_t capability) const;

    /// The two reasons for which a GPU gets PTX only. The first is known beforehand: a cubin would differ
    /// from the code that a build from source runs, or would crash the driver. The second explains a run that
    /// accepted the PTX and gave no cubin.
    std::optional<std::string> why_cubin_is_unsafe(std::string_view ptx, const BuildOptions& options) const;
    std::string why_cubin_is_missing(std::uint32_t capability) const;
};

/// The driver of one of this machine's GPUs, as an assembler.
Assembler describe_driver(const LocalDevice& gpu);

/// `gpu` is an NVIDIA device of this machine, whose driver is taken if ptxas is missing or its path is given
/// as `none`. Throws Unsupported, with what to install, if there is neither.
Assembler find_assembler(const std::optional<LocalDevice>& gpu, const BackendContext& context);

/// `options` are the program's OpenCL build options. Throws Error if ptxas hangs, and Unsupported if the
/// driver fails.
Assembly assemble_with(const Assembler& assembler, const AssemblyOrder& order, const BuildOptions& options,
                       const BackendContext& context);

/// 1209 gives "12.9".
std::string release_text(std::uint32_t release);

/// The desktop and data-centre GPUs among those that `ptxas --help` lists.
std::vector<std::uint32_t> capabilities_in_help(std::string_view help);

} // namespace clembed::generator
