#include "core/text/lexer.hpp"

#include "core/support/strings.hpp"

#include <algorithm>
#include <array>

namespace clembed::core {
namespace {

bool is_blank(char c) {
    return is_space(c) && c != '\n';
}

// The spaces of Unicode that Clang accepts between tokens, in UTF-8. U+2000 to U+200A are spaces too.
constexpr std::array<std::string_view, 9> wide_spaces{"\xC2\x85",     "\xC2\xA0",     "\xE1\x9A\x80",
                                                      "\xE1\xA0\x8E", "\xE2\x80\xA8", "\xE2\x80\xA9",
                                                      "\xE2\x80\xAF", "\xE2\x81\x9F", "\xE3\x80\x80"};

// The characters that can start or end a line, a comment or a literal.
constexpr std::array<bool, 256> delimiters = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("\n/*\"'\\?"))
        table[static_cast<unsigned char>(c)] = true;
    return table;
}();

} // namespace

// The size of the space outside ASCII that comes next; 0 if there is none.
std::size_t Lexer::wide_space() const {
    const std::string_view next = text_.substr(at_, 3);
    if (next.empty() || static_cast<unsigned char>(next[0]) < 0xC2)
        return 0;
    for (const std::string_view space : wide_spaces)
        if (starts_with(next, space))
            return space.size();
    return next >= "\xE2\x80\x80" && next <= "\xE2\x80\x8A" ? 3 : 0;
}

// Steps over continued lines, and gives the next character, or NUL at the end.
char Lexer::peek() {
    while (at_ < text_.size()) {
        char c = text_[at_];
        width_ = 1;
        if (c == '?' && language_ == Language::c && at_ + 2 < text_.size() && text_[at_ + 1] == '?') {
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

// Skips to the next character in `delimiters`. Most of the time of flattening is spent here.
void Lexer::skip_inert() {
    std::size_t at = at_;
    while (at < text_.size() && !delimiters[static_cast<unsigned char>(text_[at])])
        ++at;
    at_ = at;
}

void Lexer::skip_block_comment() {
    const std::size_t begin = at_;
    take();
    take();
    char last = '\0';
    do {
        skip_inert();
        last = take();
    } while (last != '\0' && !(last == '*' && peek() == '/'));
    if (take() == '\0')
        unclosed_ = begin;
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
        } else if (const std::size_t size = wide_space(); size != 0) {
            at_ += size;
        } else {
            return skipped;
        }
    }
}

void Lexer::take_word(Token& token) {
    while (is_word_character(peek()) && wide_space() == 0)
        token.text += take();
}

void Lexer::take_number(Token& token) {
    token.kind = Token::Kind::number;
    for (char c = peek(); wide_space() == 0; c = peek()) {
        const bool is_sign =
            (c == '+' || c == '-') && contains("eEpP", token.text.substr(token.text.size() - 1));
        const bool is_separator = c == '\'' && language_ == Language::cpp && is_word_character(peek_second());
        if (!is_word_character(c) && c != '.' && !is_sign && !is_separator)
            return;
        token.text += take();
    }
}

// In a raw string a backslash does not continue a line, so this reads the text without peek().
void Lexer::take_raw_string(Token& token) {
    constexpr std::size_t max_delimiter = 16;
    const std::string_view start = text_.substr(at_ + 1, max_delimiter + 1);
    const std::size_t size = start.find_first_of("() \\\t\n");
    if (size == start.npos || start[size] != '(')
        return;
    const std::size_t end = text_.find(cat({")", start.substr(0, size), "\""}), at_ + size + 2);
    if (end == text_.npos) {
        unclosed_ = token.begin;
        at_ = text_.size();
        return;
    }
    token.kind = Token::Kind::literal;
    token.text.append(text_.substr(at_, end + size + 2 - at_));
    at_ = end + size + 2;
}

// A literal without its closing quote ends at the end of the line, as a token of the kind `other`.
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
        take_number(token);
    } else if (is_word_character(first)) {
        token.kind = Token::Kind::identifier;
        take_word(token);
        if (language_ == Language::cpp && peek() == '"' && has_word("R LR uR UR u8R", token.text))
            take_raw_string(token);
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

char Lexer::upcoming() {
    skip_space();
    return peek();
}

void Lexer::skip_plain_line() {
    for (char c = take(); c != '\n' && c != '\0';)
        c = take();
}

void Lexer::skip_line() {
    for (const std::size_t start = at_;;) {
        skip_inert();
        const char c = upcoming();
        if (c != '"' && c != '\'') {
            if (take() == '\n' || c == '\0')
                return;
        } else if (language_ == Language::c) {
            next();
        } else {
            // In C++ a quote may be part of a number (1'000) or of a raw string, so the line is read again as
            // tokens.
            at_ = start;
            return skip_tokens();
        }
    }
}

void Lexer::skip_tokens() {
    while (!next().ends_line()) {
    }
}

Tokens tokenize(std::string_view text, Language language) {
    Tokens tokens;
    Lexer lexer(text, language);
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next())
        if (token.kind != Token::Kind::newline)
            tokens.push_back(token);
    return tokens;
}

std::size_t end_of_call(const Tokens& tokens, std::size_t name) {
    int depth = 0;
    for (std::size_t i = name + 1; i < tokens.size() && (depth > 0 || tokens[i].is("(")); ++i) {
        depth += (tokens[i].is("(") ? 1 : 0) - (tokens[i].is(")") ? 1 : 0);
        if (depth == 0)
            return i;
    }
    return name;
}

std::size_t count_lines(std::string_view text) {
    return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

} // namespace clembed::core
