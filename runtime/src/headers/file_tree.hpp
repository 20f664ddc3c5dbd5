// The files that a text includes, as the flattener reads them from the disk. The generator uses it for
// SOURCES, and the runtime for an application's text. So equal files give equal keys in both.
#pragma once

#include "core/includes/flatten.hpp"
#include "core/model/program.hpp"
#include "headers/header_search.hpp"

#include <deque>
#include <map>
#include <set>

namespace clembed::detail {

struct FlatTree {
    SourceTree tree;
    FlatSource flat;
};

/// It remembers each file that the flattener has asked for. A subclass says where headers are found.
class FileTree : public SourceFiles {
public:
    /// `open_roots` adds the files to start from. It may be called again, and may change `settings`. Throws
    /// as flatten() does.
    FlatTree flatten_from(FunctionRef<std::vector<FileId>()> open_roots, const Settings& settings);

    std::optional<FileId> find(FileId includer, const std::string& spelling) override;
    FileId original(FileId file) override { return files_[file].stored.original.value_or(file); }
    std::string_view text(FileId file) override;
    std::string name(FileId file) override { return files_[file].stored.name; }

    /// Empty for a file that only __has_include has asked for.
    std::string_view stored_text(FileId file) const { return files_[file].text; }

protected:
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

    virtual std::optional<FoundFile> search(const FoundFile& includer, const std::string& spelling) = 0;
    /// The text, with LF line ends.
    virtual std::string read(const FoundFile& file) = 0;
    /// A relative name for logs. `included_as` is the name under which the file was asked for.
    virtual fs::path name_for(const FoundFile& file, const fs::path& included_as) = 0;

    FileId add(const FoundFile& found, const fs::path& included_as);
    FileId add_found(FileId includer, const std::string& spelling, const FoundFile& found);
    /// Adds a text that lies in no folder.
    FileId add_text(const std::string& name, std::string text);

    const std::deque<File>& files() const { return files_; }

private:
    fs::path identity_of(const FoundFile& file);
    fs::path file_key(const File& file) const;
    std::string unique_name(const fs::path& path, const fs::path& name);
    std::set<fs::path> confused_files() const;
    bool start_again_if_confused();

    std::set<fs::path> told_apart_; ///< The headers that get an id for each include directory.

    std::deque<File> files_;
    std::map<std::pair<fs::path, std::size_t>, FileId> ids_; ///< By identity and next_directory.
    std::map<fs::path, FileId> originals_;                   ///< By file_key().
    std::set<std::string> names_;
    /// Each folder's canonical path. Finding it takes a system call for each part of the path.
    std::map<fs::path, fs::path> real_folders_;
};

/// Removes "." and ".." from a path. In `link/../x.h`, ".." is the parent of the folder that the link leads
/// to, so there the links are resolved too.
fs::path tidy_path(const fs::path& path);

} // namespace clembed::detail
