// The words of a source file that a compiler can take for the name of a macro.
#pragma once

#include <string>
#include <string_view>

namespace clembed::core {

/// Whether `word` occurs in `text` other than as part of a longer word. Comments and strings count too.
bool contains_whole_word(std::string_view text, std::string_view word);

/// The vocabulary of a source file: its words without those of comments, and with those of string literals
/// marked as such. If compilers can differ on where one of the file's comments or strings ends, every word
/// counts.
std::string vocabulary_of_source(std::string_view text);

/// A vocabulary of only the directive names that the file uses, such as `include`, in any branch. If
/// compilers can lex the file differently, every word counts here too.
std::string vocabulary_of_directives(std::string_view text);

} // namespace clembed::core
