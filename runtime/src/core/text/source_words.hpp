// The words of a source file that a compiler can take for the name of a macro.
#pragma once

#include <string>
#include <string_view>

namespace clembed::core {

/// Whether `word` occurs in `text` other than as part of a longer word. Comments and strings count too.
bool contains_whole_word(std::string_view text, std::string_view word);

/// As vocabulary_of(), but without the words of comments, and with those of strings set apart. If compilers
/// can differ on where a comment or a string of the file ends, every word counts.
std::string vocabulary_of_source(std::string_view text);

/// The same for the names of the file's directives, in any branch.
std::string vocabulary_of_directives(std::string_view text);

} // namespace clembed::core
