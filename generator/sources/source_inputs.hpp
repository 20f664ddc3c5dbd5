// What a program's text depends on, on the disk. A build tool only compares the times of files, so by itself
// it would miss a header that appears, and a link that is moved to an older file.
#pragma once

#include "system/base.hpp"

#include <set>

namespace clembed::generator {

class SourceInputs {
public:
    /// A file that was found, by the path that led to it.
    void add_file(const fs::path& path);
    /// A path at which a header was looked for, and was not.
    void add_absent(const fs::path& path);

    /// The files, and each folder whose change could lead the search to other ones.
    std::vector<fs::path> paths() const;

    /// A text that changes if a file does, or if the search finds others. Any other change of a folder leaves
    /// it as it is.
    std::string state() const;

private:
    void add_folders_of_links(const fs::path& path);

    std::set<fs::path> files_;
    std::set<fs::path> folders_;
    std::set<fs::path> examined_; ///< Paths that were already checked for links.
};

} // namespace clembed::generator
