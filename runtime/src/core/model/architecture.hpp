// A GPU's instruction set. Each vendor's file parses that vendor's names into this one struct.
#pragma once

#include "core/support/strings.hpp"

namespace clembed::core {

struct Architecture {
    std::string name;      ///< As the vendor's compiler takes it: "sm_90a", "gfx90a:xnack-", "12.55.8".
    std::string processor; ///< As a device reports it: "sm_90", "gfx90a", "0x030dc008".
    Strings features{};    ///< What code needs, or a device has, beyond the processor: "a", "xnack-".
    /// It rises from older GPUs to newer ones: 90 for sm_90, 10 for gfx1030, and 12 for IP version 12.55.8.
    /// It is 0 for a GPU that `<vendor>:all` does not stand for.
    std::uint32_t generation = 0;
};

using Architectures = std::vector<Architecture>;

/// Whether machine code for `code` runs on `device`.
bool runs_on(const Architecture& code, const Architecture& device);

} // namespace clembed::core
