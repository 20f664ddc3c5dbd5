// Some applications name their kernels' folder in a definition, as hashcat does with
// `-D INCLUDE_PATH=/usr/share/hashcat/OpenCL`. If the macro only ever names headers, the folder can be
// replaced by `.`. A build then has the same key wherever its files lie.
#pragma once

#include "core/format/included_files.hpp"

namespace clembed::core {

struct FolderMacro {
    std::string name;
    std::string folder;
    std::string placeholder;
};

/// Replaces each such folder, in the spelling and in the tree's includes. An absolute path in a macro that
/// the text does not use at all is replaced too. The caller must work out `files.code` again.
std::vector<FolderMacro> remove_folders_of_macros(Spelling& spelling, IncludedFiles& files);

/// Whether a definition's value is an absolute path.
bool defines_a_path(const Settings& settings);

/// remove_folders_of_macros() looks only at whole words. This is the slow and sure test, which also sees a
/// name that `##` pastes.
bool can_only_name_headers(const std::string& macro, const IncludedFiles& files, const Settings& settings);

/// Whether a macro has put an absolute path into one of the tree's includes.
bool has_path_from_a_macro(const IncludedFiles& files);

} // namespace clembed::core
