#include "build/words.hpp"

#include "core/select/effective_settings.hpp"

namespace clembed::generator {

Vocabulary words_of(const Entries& sources, const Unit& unit) {
    Vocabulary words;
    for (const SourceTree::File& file : read_tree(sources, unit).files)
        words.add(vocabulary_of(read_entry(sources, EntryType::text, file.text)));
    return words;
}

bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b) {
    try {
        return settings_difference(effective_settings(unit, device, a), effective_settings(unit, device, b),
                                   [&] { return words_of(sources, unit); })
            .empty();
    } catch (const Error&) {
        return false; // One of them gives no program at all, which its compile will report.
    }
}

} // namespace clembed::generator
