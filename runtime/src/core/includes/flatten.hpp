// The include resolver's only public header. It joins files and their includes into one *flattened* text,
// which a driver can compile with no file system and no -D.
//
// The text means on every device what the files would. Conditionals stay in it, since their answers depend on
// the device. A header that cannot be found becomes an #error in its branch. #line directives, called
// *marks*, keep the user's file names and line numbers.
#pragma once

#include "core/text/recipe.hpp"

#include <set>

namespace clembed::core {

struct FlatSource {
    std::string text;
    /// follow_recipe() makes `text` from this. It works for other settings too, as long as they give
    /// `include_macros` the same values.
    std::string recipe;
    /// The macros that were expanded to get a header name or a _Pragma, such as IMPL in `#include IMPL`.
    Strings include_macros;
    /// The files that some device reads. Others were only found, as for an #include under `#if 0`.
    std::set<FileId> read_files;
    /// Whether a __has_include found nothing. If so, another -I folder could change the meaning of the text.
    bool misses_a_header = false;
    /// Whether it has a construct to which the first release of the format gave another meaning.
    bool has_revised_meaning = false;
};

/// `roots` are the files of a program, in order. If every device would fail, as for a missing header outside
/// any #if, this throws Error, with `file:line:column: error:` in its build log.
FlatSource flatten(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings,
                   const FlattenLimits& limits = {});

} // namespace clembed::core
