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
        open,
        branch,
        close,
        once,
        system_header,
        push_or_pop,
        line,
        /// A #warning or #error with a `/*` in it, which starts a comment only where the line is skipped.
        open_message,
        other
    };

    Kind kind = Kind::other;
    std::string keyword; ///< "include", "ifndef" and so on.
    /// Of a #define, only the name, unless it holds a __has_include: most bodies are never looked at.
    Tokens arguments;
    std::string_view definition; ///< For define: the text from the macro's name on.
    std::size_t begin = 0;       ///< The offset of the #.
    std::size_t end = 0;         ///< The offset of the next line.
    std::size_t line = 0;        ///< Of the #.
    std::size_t next_line = 0;   ///< Of `end`.
    bool follows_code = false;   ///< Whether tokens stand between the last directive and this one.
    std::size_t depth = 0;       ///< How many conditionals of the file enclose it, other than its own.
    std::size_t next = 0;        ///< For open and branch: the index of the directive that ends the branch.

    /// For define, undef and push_or_pop: the macro. For open and branch: G, if all that it asks is whether G
    /// is set.
    std::string macro;
    bool negated = false;  ///< As in `#ifndef G`.
    bool by_value = false; ///< As in `#if !G`.

    /// For an operator: the condition on marker macros under which it has this effect. Empty is always.
    std::string condition;

    /// Whether it stands for a _Pragma that ends at `begin`.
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

    /// Why the file cannot be followed by another, or cannot be read in one way.
    std::optional<SourceProblem> problem;
    /// A conditional that does not start and end in the file, which only joined files may have.
    std::optional<SourceProblem> unbalanced;

    /// Null if there is none.
    const Directive* first(Directive::Kind kind) const;
};

ScannedFile scan_directives(std::string_view text, Language language = Language::c);

/// Fills in `depth`, `next` and `unbalanced`.
void link_branches(ScannedFile& file);

/// Whether the token is `__has_include` or `__has_include_next`.
bool is_has_include(const Token& token);

} // namespace clembed::core
