#include "core/includes/pragma_operators.hpp"

#include "core/text/source_files.hpp"
#include "core/text/source_words.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

std::vector<Directive> pragmas_in(std::string_view expansion) {
    std::vector<Directive> pragmas;
    const Tokens tokens = tokenize(expansion);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (!tokens[i].is("_Pragma") || !starts_with(tokens[i + 2].text, "\""))
            continue;
        const std::string line = "#pragma " + replace_all(header_name(tokens[i + 2].text), "\\\"", "\"");
        Directive pragma = scan_directives(line).directives.front();
        if (pragma.kind != Directive::Kind::other)
            pragmas.push_back(std::move(pragma));
    }
    return pragmas;
}

// Each identifier of the text, with its parenthesised arguments if it has any: `f(a, b)` is one call.
std::vector<Tokens> calls_in(std::string_view text, Language language) {
    std::vector<Tokens> calls;
    const Tokens tokens = tokenize(text, language);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::identifier)
            continue;
        Tokens& call = calls.emplace_back(1, tokens[i]);
        for (const std::size_t last = end_of_call(tokens, i); i < last;)
            call.push_back(tokens[++i]);
    }
    return calls;
}

} // namespace

PragmaOperators::PragmaOperators(MacroTable& macros)
    : macros_(macros), operators_(macros.expanding_to({"_Pragma"})),
      pragmas_(macros.expanding_to({"once", "push_macro", "pop_macro", "system_header"})) {}

bool PragmaOperators::may_matter(const Tokens& call) const {
    bool has_operator = false;
    for (const Token& token : call)
        has_operator |= operators_.count(token.text) != 0;
    if (has_operator)
        for (const Token& token : call)
            for (const std::string& word : pragmas_)
                if (contains_whole_word(token.text, word))
                    return true;
    return false;
}

void PragmaOperators::expand(const Tokens& call, std::string_view name, std::size_t line,
                             std::vector<Directive>& found) {
    MacroNames to_expand = operators_;
    for (const Token& token : call)
        if (token.kind == Token::Kind::identifier)
            to_expand.insert(token.text);
    Strings expansions;
    const Strings conditions = macros_.for_each_combination(
        [&](const MacroLookup& lookup) { expansions.push_back(expand_some(call, to_expand, lookup)); }, name,
        line);

    // If the macro has one definition, the only other case is that it is undefined. Then the call stays in
    // the code and does not compile. So the pragma needs no condition.
    const bool unconditional = expansions.size() == 2 &&
                               contains_whole_word(expansions[0], call.front().text) &&
                               pragmas_in(expansions[0]).empty();
    for (std::size_t i = 0; i < expansions.size(); ++i) {
        for (Directive& pragma : pragmas_in(expansions[i])) {
            pragma.condition = unconditional ? "" : conditions[i];
            found.push_back(std::move(pragma));
        }
    }
}

bool PragmaOperators::add_directives(std::string_view text, std::string_view name, Language language,
                                     ScannedFile& file) {
    if (std::none_of(operators_.begin(), operators_.end(),
                     [&](const auto& word) { return contains_whole_word(text, word); }))
        return false;
    std::vector<Directive> all;
    std::size_t offset = 0;
    std::size_t line = 1;
    const auto read_code = [&](std::size_t end) {
        const std::string_view code = text.substr(offset, end - offset);
        std::size_t counted = 0;
        for (const Tokens& call : calls_in(code, language)) {
            if (!may_matter(call))
                continue;
            line += count_lines(code.substr(counted, call.back().end - counted));
            counted = call.back().end;
            std::size_t added = all.size();
            for (expand(call, name, line, all); added < all.size(); ++added) {
                all[added].begin = all[added].end = offset + counted;
                all[added].line = all[added].next_line = line;
                all[added].follows_code = true;
            }
        }
    };
    for (Directive& directive : file.directives) {
        read_code(directive.begin);
        offset = directive.end;
        line = directive.next_line;
        all.push_back(std::move(directive));
    }
    read_code(text.size());
    all.swap(file.directives);
    link_branches(file);
    return file.directives.size() != all.size();
}

} // namespace clembed::core
