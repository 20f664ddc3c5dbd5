// A GPU's instruction set. Each vendor's file parses that vendor's names into this one struct.
#pragma once

#include "core/support/strings.hpp"

namespace clembed::core {

struct Architecture {
    std::string name;      ///< As the vendor's compiler takes it: "sm_90a", "gfx90a:xnack-", "12.55.8".
    std::string processor; ///< As a device reports it: "sm_90", "gfx90a", "0x030dc008".
    Strings features{};    ///< What code needs, or a device has, beyond the processor: "a", "xnack-".
    /// The compute capability, for NVIDIA, whose PTX also runs on later GPUs. 0 for other vendors.
    std::uint32_t generation = 0;
};

using Architectures = std::vector<Architecture>;

/// Whether machine code for `code` runs on `device`.
bool runs_on(const Architecture& code, const Architecture& device);

} // namespace clembed::core
