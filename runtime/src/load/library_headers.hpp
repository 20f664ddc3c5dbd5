// The files that text made at run time can include: those of the libraries that it is linked with.
#pragma once

#include "core/format/stored_sources.hpp"
#include "core/includes/flatten.hpp"
#include "os/files.hpp"

#include <deque>
#include <set>

namespace clembed::detail {

class LibraryHeaders final : public SourceFiles {
public:
    static constexpr FileId root = 0;

    explicit LibraryHeaders(std::string_view source);

    /// `sources` must outlive this object.
    void add(const Entries& sources, const Unit& library);

    std::optional<FileId> find(FileId includer, const std::string& spelling) override;
    FileId original(FileId file) override;
    std::string_view text(FileId file) override;
    std::string name(FileId file) override { return files_[file].stored.name; }

private:
    struct File {
        SourceTree::File stored; ///< Its ids are places in `files_`.
        const Entries* sources;
        std::string text;
    };

    bool are_copies(FileId one, FileId other, std::set<std::pair<FileId, FileId>>& assumed) const;
    FileId first_copy_of(FileId file) const;

    std::deque<File> files_;
};

} // namespace clembed::detail
