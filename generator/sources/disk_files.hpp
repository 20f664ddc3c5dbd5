// The user's files. It remembers what the flattener asked for, which is what a bundle must store.
#pragma once

#include "core/format/entries.hpp"
#include "core/text/include_graph.hpp"
#include "system/base.hpp"

#include <deque>
#include <map>
#include <set>

namespace clembed::generator {

using Paths = std::vector<fs::path>;

class DiskFiles final : public SourceFiles {
public:
    /// Files below one of the `roots` are named relative to it. No name is ever absolute.
    DiskFiles(Paths include_directories, Paths roots);

    /// A file of SOURCES. Throws Error if it is missing.
    FileId open(const fs::path& path);

    std::optional<FileId> find(FileId includer, const std::string& spelling) override;
    std::string_view text(FileId file) override;
    std::string name(FileId file) override { return files_[file].stored.name; }

    /// In the order of their ids. A file that only __has_include asked for has an empty text.
    std::vector<SourceTree::File> stored_files() const;
    std::string_view stored_text(FileId file) const { return files_[file].text; }
    Paths paths() const;

    /// Replaces the names at the start of a log's lines with paths that an editor can open.
    std::string with_full_paths(std::string_view log) const;

private:
    struct File {
        SourceTree::File stored;
        fs::path path;
        std::size_t next_directory = 0; ///< Where #include_next goes on searching.
        bool read = false;
        std::string text;
    };

    FileId add(const fs::path& path, const fs::path& outside_name, std::size_t next_directory);
    std::string unique_name(const fs::path& path, const fs::path& outside_name);
    std::optional<FileId> search(FileId includer, const std::string& spelling);

    Paths include_directories_;
    Paths roots_;
    std::deque<File> files_;
    std::map<fs::path, FileId> ids_;
    std::set<std::string> names_;
};

} // namespace clembed::generator
