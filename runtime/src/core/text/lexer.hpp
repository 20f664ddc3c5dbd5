// Preprocessing tokens, as the compiler of an OpenCL driver sees them: after trigraphs, continued lines and
// comments. Like a compiler in a skipped branch, it accepts any text.
#pragma once

#include "core/model/settings.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clembed::core {

struct Token {
    enum class Kind { end, newline, identifier, number, literal, other };

    Kind kind = Kind::end;
    std::string text;
    bool space_before = false;
    std::size_t begin = 0; ///< Offsets in the lexed text.
    std::size_t end = 0;

    bool is(std::string_view spelling) const { return text == spelling; }
    bool ends_line() const { return kind == Kind::newline || kind == Kind::end; }
};

using Tokens = std::vector<Token>;

class Lexer {
public:
    explicit Lexer(std::string_view text, Language language = Language::c)
        : text_(text), language_(language) {}

    Token next() { return read(false); }

    /// Like next(), but `<a//b.h>` and `"a\b.h"` are one literal.
    Token next_header_name() { return read(true); }

    /// The first character of the next token, or NUL at the end.
    char upcoming();

    std::size_t offset() const { return at_; }

    /// The offset of the block comment or raw string in which the text has ended, if it has.
    std::optional<std::size_t> unclosed() const { return unclosed_; }

    /// Moves to the start of the next line. A backslash or a block comment extends the present one.
    void skip_line();
    /// Like skip_line(), but quotes and comment marks are ordinary characters.
    void skip_plain_line();

private:
    char peek();
    char peek_second();
    char take();
    void skip_inert();
    void skip_block_comment();
    bool skip_space();
    void skip_tokens();
    std::size_t wide_space() const;
    void take_word(Token& token);
    void take_number(Token& token);
    void take_raw_string(Token& token);
    void take_literal(Token& token, char closing, bool escapes);
    Token read(bool header_name);

    std::string_view text_;
    Language language_;
    std::size_t at_ = 0;
    std::size_t width_ = 1; ///< The bytes in the character that peek() last saw: 3 for a trigraph.
    std::optional<std::size_t> unclosed_;
};

/// All tokens but line ends.
Tokens tokenize(std::string_view text, Language language = Language::c);

/// The index of the `)` that closes the arguments after `tokens[name]`; `name` if there are none.
std::size_t end_of_call(const Tokens& tokens, std::size_t name);

/// How many line ends the text holds.
std::size_t count_lines(std::string_view text);

} // namespace clembed::core
