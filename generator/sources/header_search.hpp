// Looks for a header on the disk, as Clang does.
#pragma once

#include "sources/source_inputs.hpp"

#include <optional>

namespace clembed::generator {

using Paths = std::vector<fs::path>;

/// A file, and how it was reached.
struct FoundFile {
    fs::path path;
    std::size_t next_directory = 0; ///< Where #include_next goes on searching.
    bool is_beside = false;         ///< Whether it was found from its includer's folder.
};

class HeaderSearch {
public:
    /// A folder that is given again, by any path, counts only where it came first.
    explicit HeaderSearch(const Paths& directories);

    /// For a file that the user named, such as one of SOURCES.
    FoundFile start_at(const fs::path& path) const;

    /// `spelling` is as for SourceFiles::find(). The paths that it tries in vain are added to `inputs`, since
    /// a file at any of them would be found instead.
    std::optional<FoundFile> find(const FoundFile& includer, const std::string& spelling,
                                  SourceInputs& inputs) const;

    /// The name under which find() would have found the header, if the two differ only in letter case.
    std::optional<fs::path> other_case(const FoundFile& includer, const std::string& spelling) const;

private:
    /// The folders to search, in order. Each is the `path` of a FoundFile.
    std::vector<FoundFile> places(const FoundFile& includer, const std::string& spelling) const;

    Paths directories_;
};

/// The name inside a spelling. A backslash separates folders on every system.
fs::path header_path(const std::string& spelling);

bool is_file(const fs::path& path);

} // namespace clembed::generator
