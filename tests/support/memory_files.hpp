// Source files in memory, searched as the generator searches a disk.
#pragma once

#include "core/includes/flatten.hpp"
#include "os/files.hpp"

#include <filesystem>
#include <set>

namespace clembed::test {

using namespace core;
using namespace detail;

struct NamedText {
    std::string name;
    std::string text;
};

class MemoryFiles final : public SourceFiles {
public:
    /// The include directories of every test.
    static Strings folders() { return {"first", "second"}; }

    explicit MemoryFiles(std::vector<NamedText> files) : files_(std::move(files)) {}

    std::optional<FileId> find(FileId includer, const std::string& spelling) override {
        const std::string own = std::filesystem::path(files_[includer].name).parent_path().generic_string();
        Strings search = folders();
        if (starts_with(spelling, "\""))
            search.insert(search.begin(), own);
        else if (starts_with(spelling, "next") && own == search.front())
            search.erase(search.begin());
        for (const std::filesystem::path folder : search) {
            const std::string path = (folder / header_name(spelling)).lexically_normal().generic_string();
            for (FileId file = 0; file < files_.size(); ++file)
                if (files_[file].name == path)
                    return file;
        }
        return std::nullopt;
    }

    std::string_view text(FileId file) override {
        read.insert(file);
        return files_[file].text;
    }

    std::string name(FileId file) override { return files_[file].name; }

    std::set<FileId> read;

private:
    std::vector<NamedText> files_;
};

} // namespace clembed::test
