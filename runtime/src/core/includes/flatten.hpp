// Joins files and their includes into one text that needs no file system and no -D.
//
// The text means on every device what the files would: conditionals stay in it, a header that cannot be found
// becomes an #error in its branch, and #line marks keep the user's names and lines.
#pragma once

#include "core/text/recipe.hpp"

namespace clembed::core {

struct FlatSource {
    std::string text;
    /// It gives the text for other settings too, if they agree on `include_macros`.
    std::string recipe;
    Strings include_macros; ///< The names that computed includes depend on.
    /// Whether a __has_include found nothing, so that further folders could change the text's meaning.
    bool misses_a_header = false;
    /// Whether it has a construct to which the first release of the format gave another meaning.
    bool has_revised_meaning = false;
};

/// Throws Error, with `file:line:column: error:` in the build log, for what would fail on every device.
FlatSource flatten(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings,
                   const FlattenLimits& limits = {});

} // namespace clembed::core
