#include "core/text/preconditions.hpp"

#include "core/text/build_log.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

// Spares most files a second scan.
bool may_depend_on_language(std::string_view text) {
    for (std::size_t quote = text.find('\''); quote != text.npos; quote = text.find('\'', quote + 1))
        for (std::size_t at = quote; at > 0 && is_word_character(text[at - 1]); --at)
            if (is_digit(text[at - 1]))
                return true;
    return contains(text, "R\"") || contains(text, "??");
}

// The line of the first directive that only one of the two has; 0 if there is none.
std::size_t first_difference(const ScannedFile& one, const ScannedFile& other) {
    const auto [left, right] = std::mismatch(
        one.directives.begin(), one.directives.end(), other.directives.begin(), other.directives.end(),
        [](const Directive& a, const Directive& b) { return a.begin == b.begin && a.end == b.end; });
    if (left != one.directives.end())
        return right != other.directives.end() ? std::min(left->line, right->line) : left->line;
    if (right != other.directives.end())
        return right->line;
    return other.problem && !one.problem ? other.problem->line : 0;
}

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

std::string language_check(SourceFiles& files, const IncludeGraph& graph) {
    const bool is_cpp = graph.language() == Language::cpp;
    for (const FileId file : graph.files()) {
        const std::string_view text = files.text(file);
        // A single file that includes nothing reaches the driver as it is.
        if (!may_depend_on_language(text) || (graph.files().size() == 1 && !contains(text, "include")))
            continue;
        const std::size_t line =
            first_difference(scan_directives(text, graph.language()),
                             scan_directives(text, is_cpp ? Language::c : Language::cpp));
        if (line != 0)
            return cat(
                {is_cpp ? "#ifndef" : "#ifdef", " __cplusplus\n", line_mark(line, files.name(file)),
                 "#error clembed read this file as ", is_cpp ? "C++ for OpenCL" : "OpenCL C",
                 ", and a digit separator, raw string or trigraph gives it other directives from here on ",
                 "in this language: put the same -cl-std in OPTIONS\n#endif\n"});
    }
    return {};
}

std::string host_string_check(std::string_view text, std::string_view name) {
    if (!contains(text, "kernel"))
        return {};
    Lexer lexer(text, Language::cpp);
    Token token = next_code_token(lexer);
    const std::size_t begin = token.begin;
    const auto error = [&](std::string_view remedy) {
        return cat({line_mark(1 + count_lines(text.substr(0, begin)), name),
                    "#error this file is a C++ string, not OpenCL source: ", remedy, "\n"});
    };

    // `const char* source =`, and the like.
    bool is_declared = false;
    if (has_word("static const constexpr inline extern char std auto", token.text)) {
        while (token.kind == Token::Kind::identifier || has_word("* : [ ]", token.text))
            token = next_code_token(lexer);
        if (!token.is("="))
            return {};
        is_declared = true;
        token = next_code_token(lexer);
        if (starts_with(token.text, "R\"") && spells(replace_all(token.text, "__", ""), "kernel"))
            return error("remove the declaration, and leave only the raw string or what it holds");
    }
    if (token.kind != Token::Kind::identifier || !next_code_token(lexer).is("(") || !holds_kernel(lexer))
        return {};
    const std::string definition = cat({"add \"", token.text, "(...)=__VA_ARGS__\" to DEFINITIONS"});
    if (is_declared)
        return error("remove the declaration, and " + definition);
    return cat({"#ifndef ", token.text, "\n", error(definition), "#endif\n"});
}

} // namespace clembed::core
