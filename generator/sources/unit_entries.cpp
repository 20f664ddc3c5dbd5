#include "sources/unit_entries.hpp"

#include "core/text/source_words.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

void copy_entries(const Entries& from, const Unit& unit, bool with_text, ContainerBuilder& to) {
    const auto copy = [&](EntryType type, Digest key) {
        const Entry* entry = find_entry(from, type, key);
        if (entry == nullptr)
            refuse({"the source of ", unit.name, " is not in it"});
        to.copy(*entry);
    };
    copy(EntryType::tree, unit.tree);
    if (!with_text)
        return;
    for (const SourceTree::File& file : read_tree(from, unit).files)
        copy(EntryType::text, file.text);
    if (!to.has(EntryType::recipe, recipe_key(unit)))
        to.add(EntryType::recipe, recipe_key(unit), "", recipe_of(from, unit));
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
    return assemble_or_flatten(entries, unit, effective);
}

Vocabulary words_of(const Entries& entries, const Unit& unit) {
    // The first release stored no recipe, and its vocabularies can lack words that a doubtful comment hid.
    const bool is_current = std::any_of(entries.begin(), entries.end(),
                                        [](const Entry& entry) { return entry.type == EntryType::recipe; });
    Vocabulary words;
    for (const SourceTree::File& file : read_tree(entries, unit).files) {
        const bool has_words = find_entry(entries, EntryType::vocabulary, file.text) != nullptr;
        const bool has_text = find_entry(entries, EntryType::text, file.text) != nullptr;
        words.add(has_words && (is_current || !has_text)
                      ? read_entry(entries, EntryType::vocabulary, file.text)
                      : vocabulary_of_source(read_entry(entries, EntryType::text, file.text)));
    }
    return words;
}

void copy_unit(const Entries& from, const Unit& unit, ContainerBuilder& to) {
    copy_entries(from, unit, true, to);
}

// The vocabulary ships without the text too: it lets a blob serve a load whose definitions cannot matter.
void ship_unit(const Entries& from, const Unit& unit, ContainerBuilder& to) {
    copy_entries(from, unit, unit.ships_source, to);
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
