// Which macros a text can name. A definition of any other macro cannot change the program.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clembed::core {

/// The stored form of every word in `text`, comments too: their 32-bit hashes, sorted, little-endian.
/// The words of `strings` count only where _Pragma can turn them into tokens.
std::string vocabulary_of(std::string_view text, std::string_view strings = {});

/// The words of several texts.
class Vocabulary {
public:
    void add(std::string stored) { parts_.push_back(std::move(stored)); }

    /// False only if no expansion of the texts can produce the identifier. Pasting is allowed for.
    bool can_name(std::string_view name) const;

    /// False only if no text has the word as it stands.
    bool has(std::string_view word) const;

private:
    bool can_spell(std::string_view name, bool strings_count) const;

    std::vector<std::string> parts_;
};

} // namespace clembed::core
