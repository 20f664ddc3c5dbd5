// Finds the preprocessor directives of one file, without evaluating any.
#pragma once

#include "core/text/lexer.hpp"

#include <optional>

namespace clembed::core {

struct Directive {
    enum class Kind {
        include,
        define,
        undef,
        open,   ///< #if, #ifdef or #ifndef
        branch, ///< #elif, #else and so on
        close,  ///< #endif
        once,
        system_header,
        push_or_pop, ///< #pragma push_macro or pop_macro
        line,
        /// A #warning or #error whose text has an unclosed `/*`. That is plain text if the line is read, but
        /// starts a comment if the line is in a skipped branch.
        message_with_comment,
        other
    };

    Kind kind = Kind::other;
    std::string keyword; ///< "include", "ifndef" and so on.
    /// The tokens after the keyword. To save time, a #define has only the macro's name here, unless its body
    /// holds a __has_include.
    Tokens arguments;
    std::string_view definition; ///< For define: the text from the macro's name on.
    std::size_t begin = 0;       ///< The offset of the #.
    std::size_t end = 0;         ///< The offset of the next line.
    std::size_t line = 0;        ///< The number of the line that holds the #.
    std::size_t next_line = 0;   ///< The number of the line that starts at `end`.
    bool follows_code = false;   ///< Whether tokens stand between the last directive and this one.
    std::size_t depth = 0;       ///< How many conditionals of the file enclose it, other than its own.
    std::size_t next = 0;        ///< For open and branch: the index of the directive that ends the branch.

    /// For define, undef and push_or_pop: the macro. For open and branch: the macro that find_tested_macro()
    /// found, or empty.
    std::string macro;
    bool negated = false;  ///< The branch is taken if that macro is not set, as with `#ifndef G`.
    bool by_value = false; ///< The test is of the macro's value, as with `#if !G`.

    /// For a _Pragma that a macro with several definitions expands to: the #if condition under which the
    /// macro gives this pragma. Empty if it always does.
    std::string condition;

    /// Whether the include resolver has added it for a _Pragma operator, which ends at `begin`.
    bool is_operator() const { return begin == end; }
    bool starts_branch() const { return kind == Kind::open || kind == Kind::branch; }
    bool ends_branch() const { return kind == Kind::branch || kind == Kind::close; }
    bool changes_macro() const {
        return kind == Kind::define || kind == Kind::undef || kind == Kind::push_or_pop;
    }
};

struct SourceProblem {
    std::size_t line = 0;
    std::string message;
};

struct ScannedFile {
    std::vector<Directive> directives;
    bool ends_in_code = false; ///< Whether tokens follow the last directive.

    /// Why the file cannot be flattened: it ends inside a comment or a raw string, or its conditionals pair
    /// up differently when a message_with_comment is skipped.
    std::optional<SourceProblem> problem;
    /// An #if without its #endif, or the reverse. That is an error in a header, but the joined files of a
    /// PROGRAM may share a conditional.
    std::optional<SourceProblem> unbalanced;

    /// The first directive of that kind, or null.
    const Directive* first(Directive::Kind kind) const;
};

ScannedFile scan_directives(std::string_view text, Language language = Language::c);

/// Fills in `depth`, `next` and `unbalanced`.
void link_branches(ScannedFile& file);

/// Whether the token is `__has_include` or `__has_include_next`.
bool is_has_include(const Token& token);

} // namespace clembed::core
