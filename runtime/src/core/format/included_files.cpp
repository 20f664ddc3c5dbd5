#include "core/format/included_files.hpp"

#include "core/format/entries.hpp"
#include "core/model/standard_macros.hpp"
#include "core/support/fail.hpp"

#include <set>

namespace clembed::core {
namespace {

class LinkedFiles final : public SourceFiles {
public:
    explicit LinkedFiles(const IncludedFiles& files) : files_(files) {}

    std::string_view text(FileId file) override { return files_.texts[file]; }
    std::string name(FileId file) override { return files_.tree.files[file].name; }
    FileId original(FileId file) override { return files_.tree.files[file].original.value_or(file); }
    std::string remedy(FileId /*includer*/, const std::string& /*spelling*/) override {
        return "it was not there when the text was recorded";
    }

    std::optional<FileId> find(FileId includer, const std::string& spelling) override {
        for (const SourceTree::Include& include : files_.tree.files[includer].includes) {
            if (include.spelling == spelling) {
                followed_.insert(&include);
                return include.file;
            }
        }
        lacks_a_header_ = true;
        return std::nullopt;
    }

    bool lacks_a_header() const { return lacks_a_header_; }

    void require_all_followed() const {
        for (const SourceTree::File& file : files_.tree.files)
            for (const SourceTree::Include& include : file.includes)
                if (followed_.count(&include) == 0)
                    fail(CL_INVALID_VALUE, {"its include of ", include.spelling, " is not found again"});
    }

private:
    const IncludedFiles& files_;
    std::set<const SourceTree::Include*> followed_;
    bool lacks_a_header_ = false;
};

} // namespace

FlattenedAgain flatten_again(const IncludedFiles& files, const Settings& settings) {
    LinkedFiles reader(files);
    FlatSource flat = flatten(reader, files.tree.roots, settings);
    reader.require_all_followed();
    return {std::move(flat), reader.lacks_a_header()};
}

bool empty_unread_headers(IncludedFiles& files, const std::set<FileId>& read_files) {
    bool has_emptied = false;
    for (std::size_t number = 1; number < files.texts.size(); ++number) {
        SourceTree::File& file = files.tree.files[number];
        if (files.texts[number].empty() || read_files.count(number) != 0)
            continue;
        files.texts[number] = {};
        file.text = digest("");
        file.includes.clear();
        has_emptied = true;
    }
    return has_emptied;
}

Digest code_of(SourceTree tree, FunctionRef<std::string_view(FileId)> text_of, const Settings& settings,
               bool has_revised_meaning) {
    bool names_matter = contains(join(to_arguments(settings), " "), "__FILE");
    bool has_imports = false;
    for (FileId file = 0; file < tree.files.size(); ++file) {
        names_matter |= contains(text_of(file), "__FILE") &&
                        contains(replace_all(text_of(file), "include __FILE__", ""), "__FILE");
        has_imports |= contains(text_of(file), "#import");
    }
    for (FileId file = 0; file < tree.files.size(); ++file) {
        if (!names_matter)
            tree.files[file].name.clear();
        if (!contains(text_of(file), "once") && !has_imports)
            tree.files[file].original.reset();
    }

    // Release 0.1 compiled some constructs with another meaning. A text with one gets another digest, so that
    // the blobs of that release do not fit it.
    for (const Definition& definition : settings.definitions)
        has_revised_meaning |= !definition.undefined && is_standard_macro(definition.name);
    return digest(encode(tree) + (has_revised_meaning ? "revised" : ""));
}

} // namespace clembed::core
