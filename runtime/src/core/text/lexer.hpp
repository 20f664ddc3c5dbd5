// Preprocessing tokens, as the compiler of an OpenCL driver sees them: after trigraphs, continued lines and
// comments. Like a compiler in a skipped branch, it accepts any text.
#pragma once

#include <cstddef>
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
};

using Tokens = std::vector<Token>;

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Token next();

    /// Like next(), but `<a//b.h>` and `"a\b.h"` are one literal.
    Token next_header_name();

    /// The first character of the next token, or NUL at the end.
    char upcoming();

    std::size_t offset() const { return at_; }

    /// Whether the text has ended inside a block comment.
    bool in_comment() const { return in_comment_; }
    /// The offset of the last block comment.
    std::size_t comment_begin() const { return comment_begin_; }

    /// Reads up to the next line. False if the text ends first: a comment or a backslash can take a line end.
    bool skip_line();

private:
    char peek();
    char peek_second();
    char take();
    void skip_inert();
    void skip_block_comment();
    bool skip_space();
    void take_word(Token& token);
    void take_literal(Token& token, char closing, bool escapes);
    Token read(bool header_name);

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t width_ = 1; ///< Of the character that peek() last saw.
    std::size_t comment_begin_ = 0;
    bool in_comment_ = false;
};

/// All tokens but line ends.
Tokens tokenize(std::string_view text);

bool is_identifier(std::string_view text);

} // namespace clembed::core
