// ocloc, the compiler of Intel's own GPU driver, and what its installed release can do.
#pragma once

#include "backends/common/tools.hpp"

namespace clembed::generator {

inline constexpr Tool ocloc_tool{"ocloc", "CLEMBED_OCLOC", "intel-ocloc or intel-opencl-icd"};

struct Ocloc {
    std::string release;             ///< As "22.43.24595".
    bool chooses_addressing = false; ///< It has the option -stateful_address_mode.
    bool lists_extensions = false;   ///< It can be asked for a GPU's extensions and features.
    Strings families{};              ///< Its names for several GPUs from IP version 12.0 on, such as "xe2".
};

/// These throw Unsupported if ocloc is missing or fails.
Ocloc describe_ocloc(const BackendContext& context);

/// One stepping of each GPU from IP version 12.0 on, oldest first: the one that was sold, or else the latest.
Architectures known_intel_gpus(const Ocloc& ocloc, const BackendContext& context);

/// The GPU's extensions and features, which are all that the front end knows of it. Nothing if ocloc cannot
/// tell.
std::optional<Strings> language_of(const Ocloc& ocloc, const std::string& ip_version,
                                   const BackendContext& context);

/// The names and sizes of the libraries in which ocloc's compiler lies. They are updated apart from ocloc,
/// and no query tells their release.
std::string compiler_libraries(const BackendContext& context);

} // namespace clembed::generator
