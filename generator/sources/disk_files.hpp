// The files of SOURCES, and the headers that they include from the user's folders.
#pragma once

#include "headers/file_tree.hpp"
#include "sources/source_inputs.hpp"

namespace clembed::generator {

using detail::Paths;

class DiskFiles final : public detail::FileTree {
public:
    /// Files below one of the `roots` are named relative to it. No name is ever absolute.
    DiskFiles(const Paths& include_directories, Paths roots);

    /// A file of SOURCES. Throws Error if it is missing.
    FileId open(const fs::path& path);
    /// A file that does what the option `-include <header>` does. Nothing if the header is not found beside
    /// `source`, in the include directories or in a root.
    std::optional<FileId> open_forced(const std::string& header, const fs::path& source);

    std::string remedy(FileId includer, const std::string& spelling) override;

    const SourceInputs& inputs() const { return inputs_; }

    /// Lines for the log of a build that has failed: one for each file that may be a C++ string.
    std::string host_string_notes() const;

    /// Replaces the names at the start of a log's lines with paths that an editor can open.
    std::string with_full_paths(std::string_view log) const;

private:
    using FoundFile = detail::FoundFile;

    std::optional<FoundFile> search(const FoundFile& includer, const std::string& spelling) override;
    std::string read(const FoundFile& file) override;
    fs::path name_for(const FoundFile& file, const fs::path& included_as) override;
    bool look_at(const fs::path& path);

    detail::HeaderSearch search_;
    Paths roots_;
    SourceInputs inputs_;
};

} // namespace clembed::generator
