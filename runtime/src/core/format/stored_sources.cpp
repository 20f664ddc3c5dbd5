#include "core/format/stored_sources.hpp"

#include "core/support/fail.hpp"
#include "core/text/recipe.hpp"

namespace clembed::core {

StoredFiles::StoredFiles(const Entries& entries, const Unit& unit)
    : entries_(entries), tree_(read_tree(entries, unit)), texts_(tree_.files.size()) {}

const SourceTree::File& StoredFiles::stored(FileId file) const {
    if (file >= tree_.files.size())
        fail_damaged("a recipe names a file that its tree lacks");
    return tree_.files[file];
}

std::optional<FileId> StoredFiles::find(FileId includer, const std::string& spelling) {
    for (const SourceTree::Include& include : stored(includer).includes)
        if (include.spelling == spelling)
            return include.file;
    return std::nullopt;
}

std::string_view StoredFiles::text(FileId file) {
    const Digest key = stored(file).text;
    if (texts_[file].empty())
        texts_[file] = read_entry(entries_, EntryType::text, key);
    return texts_[file];
}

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

std::string read_recipe(const Entries& entries, const Unit& unit) {
    const Digest key = recipe_key(unit);
    if (const Entry* own = find_entry(entries, EntryType::recipe, key))
        return read_payload(*own);
    const Entry* merged = find_entry(entries, EntryType::recipe, merged_recipes_key);
    const std::string all = merged != nullptr ? read_payload(*merged) : "";
    for (Reader in(all); !in.at_end();) {
        const bool is_wanted = in.digest() == key;
        if (const std::string_view recipe = in.string(); is_wanted)
            return std::string(recipe);
    }
    return {};
}

Compilation assemble(const Entries& entries, const Unit& unit, const Settings& effective) {
    const std::string recipe = read_recipe(entries, unit);
    if (recipe.empty())
        fail(CL_INVALID_BINARY,
             {"the source of ", unit.name, " is embedded without a recipe: build its target again"});
    StoredFiles files(entries, unit);
    return {follow_recipe(recipe, files, effective), compile_options(effective)};
}

} // namespace clembed::core
