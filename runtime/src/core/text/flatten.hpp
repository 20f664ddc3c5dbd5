// Joins files and their includes into one text that needs no file system and no -D.
//
// The text means on every device what the files would: conditionals stay in it, a header that cannot be found
// becomes an #error in its branch, and #line marks keep the user's names and lines.
#pragma once

#include "core/text/include_graph.hpp"

namespace clembed::core {

struct FlattenLimits {
    std::size_t depth = 200;
    /// How often one file may be open at once. Deeper recursion is an #error in its branch.
    std::size_t self_inclusion = 8;
    std::size_t mebibytes = 256;
    std::size_t inclusions = 200000;
};

struct FlatSource {
    std::string text;
    Strings include_macros; ///< The names that computed includes depend on.
};

/// Throws Error, with `file:line:column: error:` in the build log, for what would fail on every device.
FlatSource flatten(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings,
                   const FlattenLimits& limits = {});

} // namespace clembed::core
