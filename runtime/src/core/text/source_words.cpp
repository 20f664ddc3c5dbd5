#include "core/text/source_words.hpp"

#include "core/support/function_ref.hpp"
#include "core/text/lexer.hpp"
#include "core/text/vocabulary.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

// Whether the `<` at the start of `rest` may open a header name such as <a//b.h>, which holds a comment or a
// literal if it is read as plain tokens.
bool is_ambiguous_header_name(std::string_view rest) {
    const std::string_view name = rest.substr(0, rest.find_first_of(">\n"));
    return contains(name, "//") || contains(name, "/*") || name.find_first_of("\"'\\") != name.npos;
}

// Whether some compiler may split the text after `token` otherwise than `lexer`, which has just read it.
// `1'0` and `R"` differ between C and C++, and a `/*` in an #error starts a comment only in a skipped branch.
bool may_lex_differently(const Token& previous, const Token& token, const Lexer& lexer,
                         std::string_view text) {
    if (token.kind == Token::Kind::number ||
        (token.kind == Token::Kind::identifier && ends_with(token.text, "R"))) {
        const Token next = Lexer(lexer).next();
        return !next.space_before && starts_with(next.text, token.kind == Token::Kind::number ? "'" : "\"");
    }
    if (token.is("<") && has_word("include include_next import (", previous.text))
        return is_ambiguous_header_name(text.substr(token.begin));
    if ((previous.is("#") && has_word("warning error", token.text)) ||
        (previous.is("pragma") && token.is("mark"))) {
        Lexer skipped = lexer;
        Lexer read = lexer;
        skipped.skip_line();
        read.skip_plain_line();
        return skipped.offset() != read.offset();
    }
    // A backslash may start a universal character name such as \u00A0, which Clang reads as a space.
    return token.is("\\");
}

std::string without_continuations(std::string_view text, std::string_view backslash) {
    std::string joined;
    while (!text.empty()) {
        std::string_view line = take_until(text, '\n');
        line = line.substr(0, line.find_last_not_of(" \t\f\v") + 1);
        const bool continues = ends_with(line, backslash);
        joined.append(line.substr(0, line.size() - (continues ? backslash.size() : 0)))
            .append(continues ? "" : "\n");
    }
    return joined;
}

// A vocabulary that is right however the text is lexed. It has every word, comments too, with the continued
// lines both joined and apart, and with a break after each \uXXXX.
std::string every_word(std::string_view text) {
    const std::string joined = without_continuations(text, "\\");
    std::string all = cat({text, "\n", joined, "\n", without_continuations(joined, "?\?/")});
    for (std::size_t at = all.find('\\'); at != all.npos; at = all.find('\\', at + 1))
        if (const std::string_view name = std::string_view(all).substr(at + 1, 9);
            has_word("u U", name.substr(0, 1)))
            all.insert(at + 1 + std::min<std::size_t>(name.size(), name[0] == 'u' ? 5 : 9), " ");
    return vocabulary_of(all);
}

// Calls `visit` with each token and the one before it. Gives false, and may stop early, if compilers can
// disagree on the tokens.
bool visit_tokens(std::string_view text, FunctionRef<void(const Token& previous, const Token& token)> visit) {
    // C++ has no trigraphs, and these two can move the end of a line or of a literal.
    if (contains(text, "?\?/") || contains(text, "?\?'"))
        return false;
    Lexer lexer(text);
    Token previous;
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
        if (may_lex_differently(previous, token, lexer, text))
            return false;
        visit(previous, token);
        previous = std::move(token);
    }
    return true;
}

} // namespace

bool contains_whole_word(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_character(text[at - 1])) &&
            (end == text.size() || !is_word_character(text[end])))
            return true;
    }
    return false;
}

std::string vocabulary_of_source(std::string_view text) {
    std::string code;
    std::string strings;
    const bool is_certain = visit_tokens(text, [&](const Token& /*previous*/, const Token& token) {
        if (token.kind == Token::Kind::literal && token.text.front() == '"')
            strings.append(token.text);
        else if (token.kind != Token::Kind::literal || token.text.size() != 3) // 'x' is no word.
            code.append(token.text).append(" ");
    });
    return is_certain ? vocabulary_of(code, strings) : every_word(text);
}

std::string vocabulary_of_directives(std::string_view text) {
    std::string names;
    bool name_is_next = false;
    const bool is_certain = visit_tokens(text, [&](const Token& previous, const Token& token) {
        if (name_is_next)
            names.append(token.text).append(" ");
        name_is_next = token.is("#") && previous.ends_line();
    });
    return is_certain ? vocabulary_of(names) : every_word(text);
}

} // namespace clembed::core
