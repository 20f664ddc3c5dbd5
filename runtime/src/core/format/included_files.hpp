// A text together with the files that it includes, as one value that names no folder of any machine.
#pragma once

#include "core/includes/flatten.hpp"
#include "core/model/program.hpp"
#include "core/support/function_ref.hpp"

namespace clembed::core {

/// Unit::code: the digest of all that can change a unit's code, from which its blobs' key is made. File names
/// count only if the text uses __FILE__, so that a pack still fits a checkout that is laid out differently.
/// Likewise, whether a file is a link or a copy counts only with `#pragma once` or #import.
Digest code_of(SourceTree tree, FunctionRef<std::string_view(FileId)> text_of, const Settings& settings,
               bool has_revised_meaning);

/// An application's text, which is file 0, and its headers.
struct IncludedFiles {
    SourceTree tree;
    std::vector<std::string_view> texts; ///< One for each file of the tree, with LF line ends.
    Digest code;
};

struct FlattenedAgain {
    FlatSource flat;
    bool lacks_a_header = false; ///< Some include finds nothing.
};

/// Flattens the files as the tree links them. Throws Error as flatten() does, and if an include of the tree
/// is not followed again.
FlattenedAgain flatten_again(const IncludedFiles& files, const Settings& settings);

/// Empties the files that are not among FlatSource::read_files. Gives whether there were any.
bool empty_unread_headers(IncludedFiles& files, const std::set<FileId>& read_files);

} // namespace clembed::core
