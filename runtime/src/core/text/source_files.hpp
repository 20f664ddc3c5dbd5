// Where source files come from: the disk, a bundle, or a test.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace clembed::core {

/// A file's index. Ids count up from 0, so they can index a vector.
using FileId = std::size_t;

/// The texts and names of files, and the search for headers. Following a recipe needs only the first two.
class SourceFiles {
public:
    SourceFiles() = default;
    SourceFiles(const SourceFiles&) = delete;
    SourceFiles& operator=(const SourceFiles&) = delete;
    virtual ~SourceFiles() = default;

    /// The contents, with LF line ends. They stay valid for as long as this object does.
    virtual std::string_view text(FileId file) = 0;
    virtual std::string name(FileId file) = 0;

    /// Searches for a header. `spelling` is `"name"` or `<name>`; for #include_next it is `next"name"` or
    /// `next<name>`.
    virtual std::optional<FileId> find(FileId includer, const std::string& spelling) = 0;

    /// A file on disk has several ids if its includes depend on how it was reached, as through a symbolic
    /// link in another folder. This gives the first of them, so that `#pragma once` sees one file.
    virtual FileId original(FileId file) { return file; }

    /// The advice for the error message about a header that find() did not find.
    virtual std::string remedy(FileId /*includer*/, const std::string& /*spelling*/) {
        return "add its folder to INCLUDE_DIRECTORIES";
    }
};

/// The name between the quotes or angle brackets: `<a/b.h>` gives `a/b.h`.
inline std::string_view header_name(std::string_view spelling) {
    spelling.remove_prefix(spelling.find_first_of("\"<") + 1);
    return spelling.substr(0, spelling.size() - 1);
}

} // namespace clembed::core
