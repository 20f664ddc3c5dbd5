#include "core/format/stored_sources.hpp"

namespace clembed::core {
namespace {

class StoredFiles final : public SourceFiles {
public:
    StoredFiles(const Entries& entries, const SourceTree& tree)
        : entries_(entries), tree_(tree), texts_(tree.files.size()) {}

    std::optional<FileId> find(FileId includer, const std::string& spelling) override {
        for (const SourceTree::Include& include : tree_.files[includer].includes)
            if (include.spelling == spelling)
                return include.file;
        return std::nullopt;
    }

    std::string_view text(FileId file) override {
        if (texts_[file].empty())
            texts_[file] = read_entry(entries_, EntryType::text, tree_.files[file].text);
        return texts_[file];
    }

    std::string name(FileId file) override { return tree_.files[file].name; }

private:
    const Entries& entries_;
    const SourceTree& tree_;
    Strings texts_;
};

} // namespace

std::string read_entry(const Entries& entries, EntryType type, Digest key) {
    const Entry* entry = find_entry(entries, type, key);
    if (entry == nullptr)
        fail_damaged("a source file is missing");
    return read_payload(*entry);
}

SourceTree read_tree(const Entries& entries, const Unit& unit) {
    return decode_tree(read_entry(entries, EntryType::tree, unit.tree));
}

Vocabulary read_vocabulary(const Entries& entries, const Unit& unit) {
    Vocabulary vocabulary;
    for (const SourceTree::File& file : read_tree(entries, unit).files)
        vocabulary.add(read_entry(entries, EntryType::vocabulary, file.text));
    return vocabulary;
}

Compilation assemble(const Entries& entries, const Unit& unit, const Settings& effective) {
    const SourceTree tree = read_tree(entries, unit);
    StoredFiles files(entries, tree);
    return {flatten(files, tree.roots, effective).text, compile_options(effective)};
}

} // namespace clembed::core
