// A vocabulary is the set of a text's words. It tells, without the text, whether a definition can matter:
// -DN=1 cannot change a program in which N can never appear.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clembed::core {

/// The stored form of every word in `text`, comments too: their 32-bit hashes, sorted, little-endian.
/// `strings` holds string literals, whose words count only if the program can use _Pragma, which turns a
/// string into tokens.
std::string vocabulary_of(std::string_view text, std::string_view strings = {});

/// The words of several texts.
class Vocabulary {
public:
    void add(std::string stored) { parts_.push_back(std::move(stored)); }

    /// Whether the identifier may appear when the texts are preprocessed, as a word or pasted from words with
    /// ##. It can be wrongly true, but never wrongly false.
    bool can_name(std::string_view name) const;

    /// Whether some text has this very word. Only a collision of hashes makes it wrongly true.
    bool has(std::string_view word) const;

private:
    bool can_spell(std::string_view name, bool strings_count) const;

    std::vector<std::string> parts_;
};

} // namespace clembed::core
