// Finds the preprocessor directives of one file, without evaluating any.
#pragma once

#include "core/text/lexer.hpp"

#include <string>
#include <vector>

namespace clembed::core {

struct Directive {
    enum class Kind { include, define, undef, open, branch, close, once, push_or_pop, line, other };

    Kind kind = Kind::other;
    std::string keyword; ///< "include", "ifndef" and so on.
    /// Of a #define, only the name, unless it holds a __has_include: most bodies are never looked at.
    Tokens arguments;
    std::string_view definition; ///< For define: the text from the macro's name on.
    std::size_t begin = 0;       ///< The offset of the #.
    std::size_t end = 0;         ///< The offset of the next line.
    std::size_t line = 0;        ///< Of the #.
    std::size_t next_line = 0;   ///< Of `end`.

    /// For define, undef and push_or_pop: the macro. For open: G, if all that it asks is whether G is
    /// defined.
    std::string macro;
    bool negated = false; ///< As in `#ifndef G`.
    /// For a guard: the index of its #endif. A guard is an `#ifndef G` that defines G and has no other
    /// branch.
    std::size_t close = 0;
};

struct ScannedFile {
    std::vector<Directive> directives;
    /// The guard that encloses every token of the file, other than `#pragma once`; else empty.
    std::string file_guard;
    bool has_once = false;
    bool always_once = false; ///< `#pragma once` stands under no condition but the file's guard.

    /// Why the file cannot stand inside another: it leaves a comment or a conditional open.
    std::string problem;
    std::size_t problem_line = 0;
    bool ends_in_comment = false;
};

ScannedFile scan_directives(std::string_view text);

/// Whether the token is `__has_include` or `__has_include_next`.
bool is_has_include(const Token& token);

} // namespace clembed::core
