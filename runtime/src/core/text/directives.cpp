#include "core/text/directives.hpp"

#include "core/text/conditions.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

bool is_include_keyword(std::string_view keyword) {
    return has_word("include include_next import", keyword);
}

bool expects_header_name(const Directive& directive) {
    const Tokens& seen = directive.arguments;
    if (seen.empty())
        return is_include_keyword(directive.keyword);
    return seen.size() >= 2 && seen.back().is("(") && is_has_include(seen[seen.size() - 2]);
}

// Whether the rest of the line is free text, in which a compiler sees no comments or literals: after
// #warning, #error and `#pragma mark`.
bool starts_message(const Directive& directive) {
    if (directive.arguments.empty())
        return has_word("warning error", directive.keyword);
    return directive.keyword == "pragma" && directive.arguments.size() == 1 &&
           directive.arguments[0].is("mark");
}

void classify_pragma(Directive& directive) {
    const Tokens& arguments = directive.arguments;
    const std::string_view first = arguments.front().text;
    if (first == "once") {
        directive.kind = Directive::Kind::once;
    } else if (has_word("GCC clang", first) && arguments.size() > 1 && arguments[1].is("system_header")) {
        directive.kind = Directive::Kind::system_header;
    } else if (has_word("push_macro pop_macro", first) && arguments.size() > 2) {
        directive.kind = Directive::Kind::push_or_pop;
        directive.macro = replace_all(arguments[2].text, "\"", "");
    }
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
    } else if (has_word("if ifdef ifndef else elif elifdef elifndef", keyword)) {
        directive.kind = starts_with(keyword, "if") ? Directive::Kind::open : Directive::Kind::branch;
        find_tested_macro(directive);
    } else if (is_include_keyword(keyword)) {
        directive.kind = Directive::Kind::include;
    } else if (keyword == "line") {
        directive.kind = Directive::Kind::line;
    } else if (keyword == "pragma" && !arguments.empty()) {
        classify_pragma(directive);
    }
}

class Scanner {
public:
    /// If `skips_branches`, every conditional branch counts as skipped, so a `/*` in a message there starts a
    /// comment.
    Scanner(std::string_view text, Language language, bool skips_branches)
        : text_(text), lexer_(text, language), skips_branches_(skips_branches) {}

    ScannedFile scan() {
        for (char first = lexer_.upcoming(); first != '\0'; first = lexer_.upcoming()) {
            if (first == '#' || first == '%') {
                if (const Token token = lexer_.next(); token.is("#")) {
                    read_directive(token.begin);
                    continue;
                }
            }
            file_.ends_in_code |= first != '\n';
            lexer_.skip_line();
        }
        link_branches(file_);
        for (const auto& [index, comment_end] : messages_with_comments_)
            check_comment_in_message(index, comment_end);
        if (const std::optional<std::size_t> begin = lexer_.unclosed())
            file_.problem = {1 + count_lines(text_.substr(0, *begin)), text_[*begin] == '/'
                                                                           ? "this /* comment is not closed"
                                                                           : "this raw string is not closed"};
        return std::move(file_);
    }

private:
    // The line number at an offset. It counts on from the last call, so the offsets must not decrease.
    std::size_t line_at(std::size_t offset) {
        for (; next_line_end_ < offset; next_line_end_ = text_.find('\n', next_line_end_ + 1))
            ++line_;
        return line_;
    }

    // When the message at `index` is skipped, its `/*` comments out the directives up to `comment_end`. That
    // is harmless if they all lie inside the branch, and the compiler reports it if the conditionals no
    // longer balance. The remaining case, where they balance but pair up differently, is refused here.
    void check_comment_in_message(std::size_t index, std::size_t comment_end) {
        const Directive& message = file_.directives[index];
        bool leaves_branch = false;
        for (++index; index < file_.directives.size() && file_.directives[index].begin < comment_end; ++index)
            leaves_branch |= file_.directives[index].depth < message.depth;
        if (!leaves_branch || index == file_.directives.size())
            return;
        const Directive& after = file_.directives[index];
        if (after.depth + (after.ends_branch() ? 1 : 0) == message.depth)
            file_.problem = {message.line,
                             "where this message is skipped, its /* starts a comment that hides "
                             "the end of its branch: put the message in quotes"};
    }

    void skip_message(Directive& directive) {
        if (std::count(skipped_.begin(), skipped_.end(), true) != 0) {
            lexer_.skip_line();
            return;
        }
        Lexer skipping = lexer_;
        skipping.skip_line();
        lexer_.skip_plain_line();
        if (skipping.offset() != lexer_.offset() || skipping.unclosed()) {
            directive.kind = Directive::Kind::message_with_comment;
            messages_with_comments_.emplace_back(file_.directives.size() - 1, skipping.offset());
        }
    }

    void read_arguments(Directive& directive) {
        while (!starts_message(directive)) {
            Token token = expects_header_name(directive) ? lexer_.next_header_name() : lexer_.next();
            if (token.ends_line())
                return;
            directive.arguments.push_back(std::move(token));
            if (directive.arguments.size() == 1 && directive.keyword == "define" && skip_body(directive))
                return;
        }
        skip_message(directive);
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
        directive.follows_code = std::exchange(file_.ends_in_code, false);
        if (Token keyword = lexer_.next(); !keyword.ends_line()) {
            // A preprocessor's own output has `# 12 "name"`.
            directive.keyword = keyword.kind == Token::Kind::number ? "line" : keyword.text;
            if (keyword.kind == Token::Kind::number)
                directive.arguments.push_back(std::move(keyword));
            read_arguments(directive);
        }
        directive.end = lexer_.offset();
        directive.next_line = line_at(directive.end);
        classify(directive);
        if (directive.ends_branch() && !skipped_.empty())
            skipped_.pop_back();
        if (directive.starts_branch())
            skipped_.push_back(skips_branches_ || !evaluate(directive, {}).value_or(true));
    }

    std::string_view text_;
    Lexer lexer_;
    bool skips_branches_;
    std::vector<bool> skipped_; ///< For each open conditional: whether its branch is read as skipped.
    ScannedFile file_;
    /// For each message_with_comment: the directive's index, and the offset at which its comment would end.
    std::vector<std::pair<std::size_t, std::size_t>> messages_with_comments_;
    std::size_t next_line_end_ = text_.find('\n');
    std::size_t line_ = 1;
};

} // namespace

const Directive* ScannedFile::first(Directive::Kind kind) const {
    for (const Directive& directive : directives)
        if (directive.kind == kind)
            return &directive;
    return nullptr;
}

void link_branches(ScannedFile& file) {
    std::vector<Directive*> branches;
    for (std::size_t i = 0; i < file.directives.size(); ++i) {
        Directive& directive = file.directives[i];
        if (directive.ends_branch()) {
            if (branches.empty()) {
                file.unbalanced =
                    file.unbalanced.value_or(SourceProblem{directive.line, "this directive has no #if"});
            } else {
                branches.back()->next = i;
                branches.pop_back();
            }
        }
        directive.depth = branches.size();
        if (directive.starts_branch())
            branches.push_back(&directive);
    }
    if (!branches.empty() && !file.unbalanced)
        file.unbalanced = {branches.back()->line, "this conditional has no #endif"};
}

bool is_has_include(const Token& token) {
    return token.is("__has_include") || token.is("__has_include_next");
}

ScannedFile scan_directives(std::string_view text, Language language) {
    ScannedFile file = Scanner(text, language, false).scan();
    // The conditionals may balance only if the `/*` in a message starts a comment, that is, if its branch is
    // skipped. So scan again on that assumption.
    if (file.unbalanced && file.first(Directive::Kind::message_with_comment) != nullptr)
        if (ScannedFile skipping = Scanner(text, language, true).scan(); !skipping.unbalanced)
            return skipping;
    return file;
}

} // namespace clembed::core
