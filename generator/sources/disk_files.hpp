// The user's files on the disk, as the flattener reads them. It remembers each file that the flattener asked
// for, since a bundle must store those.
#pragma once

#include "core/format/entries.hpp"
#include "core/text/source_files.hpp"
#include "sources/header_search.hpp"
#include "sources/source_inputs.hpp"

#include <deque>
#include <map>
#include <set>

namespace clembed::generator {

class DiskFiles final : public SourceFiles {
public:
    /// Files below one of the `roots` are named relative to it. No name is ever absolute.
    DiskFiles(const Paths& include_directories, Paths roots);

    /// A file of SOURCES. Throws Error if it is missing.
    FileId open(const fs::path& path);
    /// A file that does what the option `-include <header>` does. Nothing if the header is not found beside
    /// `source`, in the include directories or in a root.
    std::optional<FileId> open_forced(const std::string& header, const fs::path& source);

    std::optional<FileId> find(FileId includer, const std::string& spelling) override;
    FileId original(FileId file) override { return files_[file].stored.original.value_or(file); }
    std::string remedy(FileId includer, const std::string& spelling) override;
    std::string_view text(FileId file) override;
    std::string name(FileId file) override { return files_[file].stored.name; }

    /// A header gets one id, through whichever include directory it was found. But #include_next goes on
    /// after that directory, so a header that uses it needs an id for each. This tells whether that has
    /// happened.
    bool has_confused_positions() const { return !confused_files().empty(); }
    /// If it has, forgets every file and returns true. Flatten again: such headers then get an id for each
    /// directory.
    bool start_again_if_confused();

    /// In the order of their ids. A file that only __has_include asked for has an empty text.
    std::vector<SourceTree::File> stored_files() const;
    std::string_view stored_text(FileId file) const { return files_[file].text; }
    const SourceInputs& inputs() const { return inputs_; }

    /// Lines for the log of a build that has failed: one for each file that may be a C++ string.
    std::string host_string_notes() const;

    /// Replaces the names at the start of a log's lines with paths that an editor can open.
    std::string with_full_paths(std::string_view log) const;

private:
    struct File {
        SourceTree::File stored;
        FoundFile found;
        fs::path identity;
        std::vector<FileId> neighbours; ///< The headers that it includes from its own folder.
        bool searches_on = false;       ///< Whether it has an #include_next.
        bool has_other_position = false;
        bool read = false;
        std::string text;
    };

    FileId add(const FoundFile& found, const fs::path& outside_name);
    FileId add_found(FileId includer, const std::string& spelling, const FoundFile& found);
    fs::path file_key(const fs::path& path) const;
    std::string unique_name(const fs::path& path, const fs::path& outside_name);
    std::set<fs::path> confused_files() const;

    HeaderSearch search_;
    Paths roots_;
    std::set<fs::path> told_apart_; ///< The headers that get an id for each include directory.

    std::deque<File> files_;
    std::map<std::pair<fs::path, std::size_t>, FileId> ids_; ///< By identity and next_directory.
    std::map<fs::path, FileId> originals_;                   ///< By file_key().
    std::set<std::string> names_;
    SourceInputs inputs_;
};

} // namespace clembed::generator
