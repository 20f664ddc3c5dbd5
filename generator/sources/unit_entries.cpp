#include "sources/unit_entries.hpp"

#include "core/includes/flatten.hpp"
#include "core/text/source_words.hpp"

namespace clembed::generator {
namespace {

// A recipe only spares a load the flattener. Where none is stored, as for a recorded text, the files give it.
std::string recipe_of(const Entries& entries, const Unit& unit) {
    if (std::string recipe = read_recipe(entries, unit); !recipe.empty())
        return recipe;
    StoredFiles files(entries, unit);
    return flatten(files, files.roots(), unit.settings).recipe;
}

void copy_entry(const Entries& from, const Unit& unit, EntryType type, Digest key, ContainerBuilder& to) {
    const Entry* entry = find_entry(from, type, key);
    if (entry == nullptr)
        refuse({"the source of ", unit.name, " is not in it"});
    to.copy(*entry);
}

} // namespace

std::optional<std::uint64_t> source_size(const Entries& entries, const ProgramInfo& program) {
    std::uint64_t size = 0;
    for (const Unit& unit : program.units) {
        if (find_entry(entries, EntryType::tree, unit.tree) == nullptr)
            return std::nullopt;
        for (const SourceTree::File& file : read_tree(entries, unit).files) {
            const Entry* text = find_entry(entries, EntryType::text, file.text);
            if (text == nullptr)
                return std::nullopt;
            size += text->size;
        }
    }
    return size;
}

Compilation compilation_of(const Entries& entries, const Unit& unit, const Settings& effective) {
    StoredFiles files(entries, unit);
    return {follow_recipe(recipe_of(entries, unit), files, effective), compile_options(effective)};
}

Vocabulary words_of(const Entries& entries, const Unit& unit) {
    Vocabulary words;
    for (const SourceTree::File& file : read_tree(entries, unit).files) {
        const Entry* text = find_entry(entries, EntryType::text, file.text);
        words.add(text != nullptr ? vocabulary_of_source(read_payload(*text))
                                  : read_entry(entries, EntryType::vocabulary, file.text));
    }
    return words;
}

void copy_unit(const Entries& from, const Unit& unit, ContainerBuilder& to) {
    copy_entry(from, unit, EntryType::tree, unit.tree, to);
    for (const SourceTree::File& file : read_tree(from, unit).files)
        copy_entry(from, unit, EntryType::text, file.text, to);
    if (!to.has(EntryType::recipe, recipe_key(unit)))
        to.add(EntryType::recipe, recipe_key(unit), "", recipe_of(from, unit));
}

// The vocabulary ships even under NO_SOURCE. A load needs it to see that its extra definitions cannot change
// the program.
void ship_unit(const Entries& from, const Unit& unit, ContainerBuilder& to) {
    if (unit.ships_source)
        copy_unit(from, unit, to);
    else
        copy_entry(from, unit, EntryType::tree, unit.tree, to);
    for (const SourceTree::File& file : read_tree(from, unit).files)
        if (!to.has(EntryType::vocabulary, file.text))
            to.add(EntryType::vocabulary, file.text, "",
                   vocabulary_of_source(read_entry(from, EntryType::text, file.text)));
}

ContainerBuilder with_recipes_merged(const Entries& entries, Codec codec) {
    ContainerBuilder merged(codec);
    Writer recipes;
    for (const Entry& entry : entries) {
        if (entry.type == EntryType::recipe)
            recipes.digest(entry.key).string(read_payload(entry));
        else
            merged.copy(entry);
    }
    if (!recipes.bytes().empty())
        merged.add(EntryType::recipe, merged_recipes_key, "", recipes.bytes());
    return merged;
}

} // namespace clembed::generator
