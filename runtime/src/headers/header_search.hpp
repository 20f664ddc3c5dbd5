// Looks for a header on the disk, as Clang does.
#pragma once

#include "os/files.hpp"

namespace clembed::detail {

using Paths = std::vector<fs::path>;

/// A file, and how it was reached.
struct FoundFile {
    fs::path path;
    std::size_t next_directory = 0; ///< Where #include_next goes on searching.
    bool is_beside = false;         ///< Whether it was found from its includer's folder.
    bool is_in_memory = false;      ///< For a text that the application holds. `path` is then only its name.
};

class HeaderSearch {
public:
    /// A folder that is given again, by any path, counts only where it came first.
    explicit HeaderSearch(const Paths& directories);

    /// For a file that the user named, such as one of SOURCES.
    FoundFile start_at(const fs::path& path) const;

    /// The folders in which to look for a header, in order. Each is the `path` of a FoundFile. `spelling` is
    /// as for SourceFiles::find().
    std::vector<FoundFile> places(const FoundFile& includer, const std::string& spelling) const;

private:
    Paths directories_;
};

/// The name inside a spelling. A backslash separates folders on every system.
fs::path header_path(const std::string& spelling);

bool is_file(const fs::path& path);

} // namespace clembed::detail
