// NVIDIA's own build options, read once for ptxas and for clang.
#pragma once

#include "system/base.hpp"

#include <optional>

namespace clembed::generator {

struct NvidiaOptions {
    // These are options of the assembler, so the PTX does not reflect them.
    std::optional<std::uint32_t> max_registers;
    std::optional<std::uint32_t> optimization_level;
    bool line_info = false;
    /// An option whose effect on the assembler is not known. No cubin may be made then.
    std::optional<std::string> unknown;

    Strings portable; ///< The options that are not NVIDIA's own.
};

NvidiaOptions read_nvidia_options(const Strings& words);

/// From this release of CUDA on, ptxas can be told to make no position-independent code. OpenCL's driver
/// crashes on such code if it calls printf.
inline constexpr std::uint32_t first_with_absolute_code = 1200;

/// With these, the ptxas of a release of CUDA makes the code that OpenCL's driver makes.
Strings ptxas_arguments(const NvidiaOptions& options, std::uint32_t release);

} // namespace clembed::generator
