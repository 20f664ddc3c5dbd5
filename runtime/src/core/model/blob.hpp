// A blob's metadata, which is enough to choose a blob without reading its code.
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
    Identity device;      ///< The device that it was made for. An offline compiler fills in only some fields.
    std::string program;  ///< The qualified name, for messages.
    std::string selector; ///< The offline selector that made it; empty if a driver did.
    std::string toolchain; ///< A version that the format's rule needs, such as that of PTX or SPIR-V.
    Settings settings;     ///< Those of the build, of FOR and of the load together.
    Settings recorded;     ///< The part of them that came from a recorded run.
    std::string options;   ///< Exactly what the compiler was given.
    Strings kernels;
    /// The device macros that the code depends on: `NAME` for one that was undefined, or else `NAME=` and the
    /// space-separated values that give this code, as in `__OPENCL_VERSION__=120 200`.
    Strings assumed_macros;
    std::string route; ///< How it was made, as `inspect` shows it: "PTX from clang, assembled by ptxas 12.9".
    Revisions revisions;

    bool is_offline() const { return !selector.empty(); }
};

} // namespace clembed::core
