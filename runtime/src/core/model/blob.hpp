// What is known about a blob without reading it.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/revision.hpp"
#include "core/model/settings.hpp"

#include <cstdint>
#include <string>

namespace clembed::core {

/// How a blob is matched and loaded. Each has a FormatRule in vendors/.
enum class BlobFormat : std::uint8_t { driver = 1, cubin = 2, ptx = 3, spirv = 4, amdgpu = 5, intel_gpu = 6 };

struct BlobInfo {
    BlobFormat format = BlobFormat::driver;
    Identity device;       ///< What it was made for. An offline compiler fills in only part.
    std::string program;   ///< The qualified name, for messages.
    std::string selector;  ///< The offline selector that made it; empty if a driver did.
    std::string toolchain; ///< A version that the format's rule needs, such as that of PTX or SPIR-V.
    Settings settings;     ///< The effective ones.
    Settings recorded;     ///< The part of them that came from a recorded run.
    std::string options;   ///< Exactly what the compiler was given.
    Strings kernels;
    /// `NAME` for one that was undefined, or `NAME=` and the space-separated values that give this code.
    Strings assumed_macros;
    std::string route; ///< How it was made, for people, where its selector leaves a choice.
    Revisions revisions;

    /// Whether the selector that made it is offline.
    bool is_offline() const { return !selector.empty(); }
};

} // namespace clembed::core
