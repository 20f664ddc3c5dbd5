#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// What the start of a SPIR-V module declares.
struct SpirvModule {
    std::string version; ///< As "1.0".
    std::vector<std::uint32_t> capabilities;
    Strings kernels;
    Strings imports;
    Strings exports;
};

/// Throws Error if the bytes are not SPIR-V.
SpirvModule read_spirv(std::string_view bytes);

} // namespace clembed::generator
