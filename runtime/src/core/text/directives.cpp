#include "core/text/directives.hpp"

#include "core/support/strings.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

bool ends_line(const Token& token) {
    return token.kind == Token::Kind::newline || token.kind == Token::Kind::end;
}

bool expects_header_name(const Directive& directive) {
    const Tokens& seen = directive.arguments;
    if (seen.empty())
        return starts_with(directive.keyword, "include");
    return seen.size() >= 2 && seen.back().is("(") && is_has_include(seen[seen.size() - 2]);
}

// Recognises `#ifdef G`, `#if defined G`, `#if defined(G)` and their negations.
void find_tested_macro(Directive& directive) {
    const Tokens& tokens = directive.arguments;
    std::size_t at = 0;
    std::size_t end = tokens.size();
    const auto skip = [&](std::string_view spelling) {
        const bool present = at < end && tokens[at].is(spelling);
        at += present ? 1 : 0;
        return present;
    };
    directive.negated = directive.keyword == "ifndef" || skip("!");
    if (directive.keyword == "if" && !skip("defined"))
        return;
    if (skip("(") && tokens.back().is(")"))
        --end;
    if (at + 1 == end && tokens[at].kind == Token::Kind::identifier)
        directive.macro = tokens[at].text;
}

// Macros can stand for the operands of #line too. That form is left to the driver.
bool is_plain_line(const Tokens& arguments) {
    return !arguments.empty() && arguments[0].kind == Token::Kind::number &&
           (arguments.size() == 1 || arguments[1].kind == Token::Kind::literal);
}

void classify(Directive& directive) {
    const std::string_view keyword = directive.keyword;
    const Tokens& arguments = directive.arguments;
    const std::string_view first = arguments.empty() ? std::string_view() : arguments.front().text;
    if ((keyword == "define" || keyword == "undef") && is_identifier(first)) {
        directive.kind = keyword == "define" ? Directive::Kind::define : Directive::Kind::undef;
        directive.macro = first;
    } else if (keyword == "endif") {
        directive.kind = Directive::Kind::close;
    } else if (has_word("if ifdef ifndef", keyword)) {
        directive.kind = Directive::Kind::open;
        find_tested_macro(directive);
    } else if (has_word("else elif elifdef elifndef", keyword)) {
        directive.kind = Directive::Kind::branch;
    } else if (has_word("include include_next", keyword)) {
        directive.kind = Directive::Kind::include;
    } else if (keyword == "line" && is_plain_line(arguments)) {
        directive.kind = Directive::Kind::line;
    } else if (keyword == "pragma" && first == "once") {
        directive.kind = Directive::Kind::once;
    } else if (keyword == "pragma" && has_word("push_macro pop_macro", first) && arguments.size() > 2) {
        directive.kind = Directive::Kind::push_or_pop;
        directive.macro = replace_all(arguments[2].text, "\"", "");
    }
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text), lexer_(text) {}

    ScannedFile scan() {
        for (char first = lexer_.upcoming(); first != '\0'; first = lexer_.upcoming()) {
            if (first == '#' || first == '%') {
                if (const Token token = lexer_.next(); token.is("#")) {
                    read_directive(token.begin);
                    continue;
                }
            }
            top_level_items_ += first != '\n' && blocks_.empty() ? 1U : 0U;
            lexer_.skip_line();
        }
        file_.ends_in_comment = lexer_.in_comment();
        if (file_.ends_in_comment) {
            const std::string_view before = text_.substr(0, lexer_.comment_begin());
            file_.problem = "this /* comment is not closed";
            file_.problem_line = 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
        }
        if (!blocks_.empty())
            note_problem("this conditional has no #endif", file_.directives[blocks_.back().open].line);
        if (top_level_items_ == 1)
            file_.file_guard = last_top_level_guard_;
        file_.always_once = once_depth_ == 0 || (once_depth_ == 1 && !file_.file_guard.empty());
        return std::move(file_);
    }

private:
    struct Block {
        std::size_t open;
        bool has_branches;
        bool defines_its_macro;
    };

    // Offsets are asked for in rising order.
    std::size_t line_at(std::size_t offset) {
        for (; next_line_end_ < offset; next_line_end_ = text_.find('\n', next_line_end_ + 1))
            ++line_;
        return line_;
    }

    void note_problem(const char* problem, std::size_t line) {
        if (file_.problem.empty()) {
            file_.problem = problem;
            file_.problem_line = line;
        }
    }

    void read_arguments(Directive& directive) {
        for (;;) {
            Token token = expects_header_name(directive) ? lexer_.next_header_name() : lexer_.next();
            if (ends_line(token))
                return;
            directive.arguments.push_back(std::move(token));
            if (directive.arguments.size() == 1 && directive.keyword == "define" && skip_body(directive))
                return;
        }
    }

    bool skip_body(Directive& define) {
        Lexer ahead = lexer_;
        ahead.skip_line();
        const std::size_t begin = define.arguments.front().begin;
        define.definition = text_.substr(begin, ahead.offset() - begin);
        if (contains(define.definition, "__has_include"))
            return false;
        lexer_ = ahead;
        return true;
    }

    void read_directive(std::size_t begin) {
        Directive& directive = file_.directives.emplace_back();
        directive.begin = begin;
        directive.line = line_at(begin);
        if (Token keyword = lexer_.next(); !ends_line(keyword)) {
            directive.keyword = std::move(keyword.text);
            read_arguments(directive);
        }
        directive.end = lexer_.offset();
        directive.next_line = line_at(directive.end);
        classify(directive);
        track_blocks(directive, file_.directives.size() - 1);
    }

    void track_blocks(Directive& directive, std::size_t index) {
        if (directive.kind == Directive::Kind::once) {
            file_.has_once = true;
            once_depth_ = std::min(once_depth_, blocks_.size());
        } else if (blocks_.empty()) {
            ++top_level_items_;
        }

        if (directive.kind == Directive::Kind::open) {
            blocks_.push_back({index, false, false});
        } else if (blocks_.empty()) {
            if (directive.kind == Directive::Kind::branch || directive.kind == Directive::Kind::close)
                note_problem("this directive has no #if", directive.line);
        } else if (directive.kind == Directive::Kind::branch) {
            blocks_.back().has_branches = true;
        } else if (directive.kind == Directive::Kind::define) {
            blocks_.back().defines_its_macro |=
                directive.macro == file_.directives[blocks_.back().open].macro;
        } else if (directive.kind == Directive::Kind::close) {
            close_block(index);
        }
    }

    void close_block(std::size_t index) {
        const Block block = blocks_.back();
        blocks_.pop_back();
        Directive& open = file_.directives[block.open];
        const bool is_guard = open.negated && block.defines_its_macro && !block.has_branches;
        open.close = is_guard ? index : 0;
        if (blocks_.empty())
            last_top_level_guard_ = is_guard ? open.macro : "";
    }

    std::string_view text_;
    Lexer lexer_;
    ScannedFile file_;
    std::vector<Block> blocks_;
    std::size_t top_level_items_ = 0;
    std::string last_top_level_guard_;
    std::size_t once_depth_ = static_cast<std::size_t>(-1);
    std::size_t next_line_end_ = text_.find('\n');
    std::size_t line_ = 1;
};

} // namespace

bool is_has_include(const Token& token) {
    return token.is("__has_include") || token.is("__has_include_next");
}

ScannedFile scan_directives(std::string_view text) {
    return Scanner(text).scan();
}

} // namespace clembed::core
