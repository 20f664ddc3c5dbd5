// Where source files come from: the disk, a bundle, or a test.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace clembed::core {

/// Ids are small and dense.
using FileId = std::size_t;

/// Files whose includes have been followed already.
class SourceTexts {
public:
    SourceTexts() = default;
    SourceTexts(const SourceTexts&) = delete;
    SourceTexts& operator=(const SourceTexts&) = delete;
    virtual ~SourceTexts() = default;

    /// With LF line ends. It stays valid for as long as this object does.
    virtual std::string_view text(FileId file) = 0;
    virtual std::string name(FileId file) = 0;
};

/// Files among which includes can be searched.
class SourceFiles : public SourceTexts {
public:
    /// `spelling` is `"name"` or `<name>`, after `next` for #include_next.
    virtual std::optional<FileId> find(FileId includer, const std::string& spelling) = 0;

    /// One file has several ids if its includes depend on how it was reached. This gives the first of them,
    /// so that `#pragma once` sees one file.
    virtual FileId original(FileId file) { return file; }

    /// What to do about a header that find() did not find.
    virtual std::string remedy(FileId /*includer*/, const std::string& /*spelling*/) {
        return "add its folder to INCLUDE_DIRECTORIES";
    }
};

/// The name inside a spelling.
inline std::string_view header_name(std::string_view spelling) {
    spelling.remove_prefix(spelling.find_first_of("\"<") + 1);
    return spelling.substr(0, spelling.size() - 1);
}

} // namespace clembed::core
