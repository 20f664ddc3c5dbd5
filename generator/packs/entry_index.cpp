#include "packs/entry_index.hpp"

#include "core/format/stored_sources.hpp"

#include <set>

namespace clembed::generator {

EntryIndex::EntryIndex(const Entries& entries) : entries_(entries) {
    for (std::size_t place = 0; place < entries.size(); ++place)
        places_.emplace(entries[place].key, place);
}

Entries EntryIndex::with_keys(const std::vector<Digest>& keys) const {
    std::set<std::size_t> places;
    for (const Digest key : std::set<Digest>(keys.begin(), keys.end()))
        for (auto [next, end] = places_.equal_range(key); next != end; ++next)
            places.insert(next->second);
    Entries found;
    found.reserve(places.size());
    for (const std::size_t place : places)
        found.push_back(entries_[place]);
    return found;
}

Entries EntryIndex::sources_of(const ProgramInfo& program) const {
    std::vector<Digest> keys{merged_recipes_key};
    for (const Unit& unit : program.units) {
        keys.insert(keys.end(), {unit.tree, recipe_key(unit)});
        const Entries tree = with_keys({unit.tree});
        for (const SourceTree::File& file : tree.empty() ? SourceTree().files : read_tree(tree, unit).files)
            keys.push_back(file.text);
    }
    return with_keys(keys);
}

} // namespace clembed::generator
