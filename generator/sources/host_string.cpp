#include "sources/host_string.hpp"

#include "core/text/build_log.hpp"
#include "core/text/lexer.hpp"
#include "core/text/source_words.hpp"

namespace clembed::generator {
namespace {

// Whether the parentheses that have just been opened hold the word `kernel`.
bool holds_kernel(Lexer& lexer) {
    int depth = 1;
    for (Token token = lexer.next(); depth > 0 && token.kind != Token::Kind::end; token = lexer.next()) {
        if (token.is("kernel") || token.is("__kernel"))
            return true;
        depth += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
    }
    return false;
}

Token next_code_token(Lexer& lexer) {
    for (;;) {
        Token token = lexer.next();
        if (token.is("#"))
            lexer.skip_line();
        else if (token.kind != Token::Kind::newline)
            return token;
    }
}

} // namespace

std::string host_string_note(std::string_view text, std::string_view file) {
    Lexer lexer(text, Language::cpp);
    Token token = next_code_token(lexer);
    const std::size_t line = 1 + count_lines(text.substr(0, token.begin));
    const auto note = [&](std::string_view remedy) {
        return cat({file, ":", decimal(line), ":1: note: if this file is a C++ string, ", remedy, "\n"});
    };

    // `const char* source =`, and the like.
    const bool is_declared = has_word("static const constexpr inline extern char std auto", token.text);
    if (is_declared) {
        while (token.kind == Token::Kind::identifier || has_word("* : [ ]", token.text))
            token = next_code_token(lexer);
        if (!token.is("="))
            return {};
        token = next_code_token(lexer);
        if (starts_with(token.text, "R\"") &&
            contains_whole_word(replace_all(token.text, "__", ""), "kernel"))
            return note("remove the declaration, and leave only the raw string or what it holds");
    }
    if (token.kind != Token::Kind::identifier || !next_code_token(lexer).is("(") || !holds_kernel(lexer))
        return {};
    return note(cat({is_declared ? "remove the declaration, and " : "", "add \"", token.text,
                     "(...)=__VA_ARGS__\" to DEFINITIONS"}));
}

} // namespace clembed::generator
