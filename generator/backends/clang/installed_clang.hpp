// What a clang says about itself. It is asked once in a process, since its start takes as long as a small
// compilation.
#pragma once

#include "backends/clang/built_in_header.hpp"
#include "backends/common/tools.hpp"

namespace clembed::generator {

struct InstalledClang {
    std::uint32_t release; ///< As 19.
    BuiltInHeader header;
};

/// Of the workspace's clang. Throws Unsupported if that is too old, or lacks its header. Thread-safe.
const InstalledClang& installed_clang(const Workspace& workspace);

} // namespace clembed::generator
