#include "core/text/vocabulary.hpp"

#include "core/support/bytes.hpp"

#include <algorithm>
#include <set>

namespace clembed::core {
namespace {

// Words inside string literals are kept under this prefix: only _Pragma turns them into tokens.
constexpr std::string_view in_string = "\"";

std::uint32_t word_hash(std::string_view word) {
    return static_cast<std::uint32_t>(checksum(word));
}

// Numbers are not stored. Any number can appear, since built-in macros such as __LINE__ and INT_MAX give
// them.
bool is_plain_number(std::string_view word) {
    return is_digit(word.front()) && word.find_first_not_of("0123456789abcdefABCDEFxXpPuUlLhH") == word.npos;
}

// Whether a driver's macros can produce a word that the text lacks: a number, or a private name, as when PoCL
// turns `sin` into `_cl_sin`.
bool driver_can_supply(std::string_view word) {
    return is_plain_number(word) || starts_with(word, "__") || starts_with(word, "_cl_");
}

bool is_plain_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

bool is_plain_word(std::string_view text) {
    return std::all_of(text.begin(), text.end(), is_plain_word_character);
}

// Compilers differ on whether a $ or a character outside ASCII ends a word. Here it does, and can_name() is
// true for every name that holds one.
void collect_words(std::string_view text, std::string_view prefix, std::set<std::uint32_t>& hashes) {
    while (!text.empty()) {
        const auto size = std::find_if_not(text.begin(), text.end(), is_plain_word_character) - text.begin();
        const std::string_view word = text.substr(0, static_cast<std::size_t>(size));
        if (!word.empty() && !is_plain_number(word))
            hashes.insert(word_hash(cat({prefix, word})));
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
}

} // namespace

std::string vocabulary_of(std::string_view text, std::string_view strings) {
    std::set<std::uint32_t> hashes;
    collect_words(text, "", hashes);
    collect_words(strings, in_string, hashes);
    if (contains(text, "##") || contains(text, "%:%:") || contains(text, "?\?="))
        hashes.insert(word_hash("##"));
    Writer out;
    for (const std::uint32_t hash : hashes)
        out.fixed(hash, 4);
    return out.bytes();
}

bool Vocabulary::has(std::string_view word) const {
    const std::uint32_t wanted = word_hash(word);
    for (const std::string_view part : parts_) {
        for (std::size_t low = 0, high = part.size() / 4; low < high;) {
            const std::size_t middle = (low + high) / 2;
            const std::uint64_t hash = Reader(part.substr(4 * middle)).fixed(4);
            if (hash == wanted)
                return true;
            if (hash < wanted)
                low = middle + 1;
            else
                high = middle;
        }
    }
    return false;
}

bool Vocabulary::can_spell(std::string_view name, bool strings_count) const {
    const auto present = [&](std::string_view word) {
        return has(word) || (strings_count && has(cat({in_string, word})));
    };
    if (present(name))
        return true;
    if (!has("##"))
        return false;

    // With ## anywhere, assume that any words can be pasted in any order. reachable[i] says whether words can
    // be pasted into the first i characters of the name.
    std::vector<bool> reachable(name.size() + 1);
    reachable[0] = true;
    for (std::size_t begin = 0; begin < name.size(); ++begin) {
        for (std::size_t end = begin + 1; reachable[begin] && end <= name.size(); ++end) {
            const std::string_view piece = name.substr(begin, end - begin);
            if (!reachable[end] && ((begin > 0 && driver_can_supply(piece)) || present(piece)))
                reachable[end] = true;
        }
    }
    return reachable.back();
}

bool Vocabulary::can_name(std::string_view name) const {
    return !is_plain_word(name) || can_spell(name, can_spell("_Pragma", false));
}

} // namespace clembed::core
