#include "core/text/lexer.hpp"

#include "core/support/strings.hpp"

#include <algorithm>
#include <array>

namespace clembed::core {
namespace {

bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

bool is_blank(char c) {
    return is_space(c) && c != '\n';
}

// The characters that can start or end a line, a comment or a literal.
constexpr std::array<bool, 256> delimiters = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("\n/*\"'\\?"))
        table[static_cast<unsigned char>(c)] = true;
    return table;
}();

} // namespace

// Steps over continued lines, and gives the next character, or NUL at the end.
char Lexer::peek() {
    while (at_ < text_.size()) {
        char c = text_[at_];
        width_ = 1;
        if (c == '?' && at_ + 2 < text_.size() && text_[at_ + 1] == '?') {
            if (const std::size_t i = std::string_view("=/'()!<>-").find(text_[at_ + 2]); i < 9) {
                c = "#\\^[]|{}~"[i];
                width_ = 3;
            }
        }
        if (c != '\\')
            return c == '\0' ? ' ' : c;
        std::size_t after = at_ + width_;
        while (after < text_.size() && is_blank(text_[after]))
            ++after;
        if (after == text_.size() || text_[after] != '\n')
            return c;
        at_ = after + 1;
    }
    width_ = 0;
    return '\0';
}

char Lexer::take() {
    const char c = peek();
    at_ += width_;
    return c;
}

char Lexer::peek_second() {
    Lexer ahead = *this;
    ahead.take();
    return ahead.peek();
}

// Most of a file is neither directive nor delimiter, so the speed of flattening rests on this loop.
void Lexer::skip_inert() {
    std::size_t at = at_;
    while (at < text_.size() && !delimiters[static_cast<unsigned char>(text_[at])])
        ++at;
    at_ = at;
}

void Lexer::skip_block_comment() {
    comment_begin_ = at_;
    take();
    take();
    char last = '\0';
    do {
        skip_inert();
        last = take();
    } while (last != '\0' && !(last == '*' && peek() == '/'));
    in_comment_ = take() == '\0';
}

bool Lexer::skip_space() {
    for (bool skipped = false;; skipped = true) {
        const char c = peek();
        const char second = c == '/' ? peek_second() : '\0';
        if (is_blank(c)) {
            at_ = std::min(text_.find_first_not_of(' ', at_ + 1), text_.size());
        } else if (second == '/') {
            for (; peek() != '\n' && peek() != '\0'; skip_inert())
                take();
        } else if (second == '*') {
            skip_block_comment();
        } else {
            return skipped;
        }
    }
}

void Lexer::take_word(Token& token) {
    while (is_word_character(peek())) {
        const std::size_t begin = at_;
        while (at_ < text_.size() && is_word_character(text_[at_]))
            ++at_;
        token.text.append(text_, begin, at_ - begin);
    }
}

// One that is not closed ends with its line.
void Lexer::take_literal(Token& token, char closing, bool escapes) {
    token.kind = Token::Kind::literal;
    for (bool escaped = false; peek() != '\n' && peek() != '\0';) {
        const char c = take();
        token.text += c;
        if (c == closing && !escaped)
            return;
        escaped = escapes && c == '\\' && !escaped;
    }
    token.kind = Token::Kind::other;
}

Token Lexer::read(bool header_name) {
    Token token;
    token.space_before = skip_space();
    token.begin = at_;
    const char first = take();
    token.text += first;
    if (first == '\0') {
        token.text.clear();
    } else if (first == '\n') {
        token.kind = Token::Kind::newline;
    } else if (first == '"' || first == '\'' || (header_name && first == '<')) {
        take_literal(token, first == '<' ? '>' : first, !header_name);
    } else if (is_digit(first) || (first == '.' && is_digit(peek()))) {
        token.kind = Token::Kind::number;
        for (char c = peek();
             is_word_character(c) || c == '.' ||
             ((c == '+' || c == '-') && contains("eEpP", token.text.substr(token.text.size() - 1)));
             c = peek())
            token.text += take();
    } else if (is_word_character(first)) {
        token.kind = Token::Kind::identifier;
        take_word(token);
    } else {
        // Only # and ## mean anything to clembed, so other operators stay single characters.
        token.kind = Token::Kind::other;
        if (first == '%' && peek() == ':') {
            take();
            token.text = "#";
            if (peek() == '%' && peek_second() == ':') {
                take();
                take();
                token.text = "##";
            }
        } else if (first == '#' && peek() == '#') {
            token.text += take();
        }
    }
    token.end = at_;
    return token;
}

Token Lexer::next() {
    return read(false);
}

Token Lexer::next_header_name() {
    return read(true);
}

char Lexer::upcoming() {
    skip_space();
    return peek();
}

bool Lexer::skip_line() {
    for (;;) {
        skip_inert();
        const char c = upcoming();
        if (c == '"' || c == '\'')
            next();
        else if (take() == '\n' || c == '\0')
            return c == '\n';
    }
}

Tokens tokenize(std::string_view text) {
    Tokens tokens;
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next())
        if (token.kind != Token::Kind::newline)
            tokens.push_back(token);
    return tokens;
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) &&
           std::all_of(text.begin(), text.end(), is_word_character);
}

} // namespace clembed::core
