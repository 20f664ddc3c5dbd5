#include "core/includes/has_include.hpp"

#include "core/text/source_words.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

// Replaces a __has_include that has no header name. No compiler knows this word, so a condition that
// evaluates it fails, and the message shows the word.
constexpr std::string_view unanswered = "__has_include_needs_a_header_name_for_clembed";

// One `__has_include(...)`: the indices of its name and of its `)` among a directive's arguments. They are
// equal if no parentheses follow the name.
struct Use {
    std::size_t first;
    std::size_t last;
};

bool follows_defined(const Tokens& tokens, std::size_t index) {
    index -= index > 1 && tokens[index - 1].is("(") ? 1U : 0U;
    return index > 0 && tokens[index - 1].is("defined");
}

std::vector<Use> find_uses(const Directive& directive) {
    std::vector<Use> uses;
    const Tokens& tokens = directive.arguments;
    if (!has_word("if elif define", directive.keyword))
        return uses;
    for (std::size_t i = directive.keyword == "define" ? 1 : 0; i < tokens.size(); ++i) {
        if (is_has_include(tokens[i]) && !follows_defined(tokens, i)) {
            uses.push_back({i, end_of_call(tokens, i)});
            i = uses.back().last;
        }
    }
    return uses;
}

Tokens operand_of(const Tokens& tokens, Use use) {
    Tokens operand;
    for (std::size_t i = use.first + 2; i < use.last; ++i)
        operand.push_back(tokens[i]);
    return operand;
}

// Whether only the user of a macro supplies the header's name, as with `#define HAS __has_include` and
// `#define HAS(x) __has_include(x)`.
bool lacks_operand(const Directive& directive, Use use) {
    const Tokens& tokens = directive.arguments;
    if (use.first == use.last)
        return true;
    if (directive.kind != Directive::Kind::define || !tokens[1].is("(") || tokens[1].space_before)
        return false;
    for (std::size_t parameter = 2; parameter < end_of_call(tokens, 0); ++parameter)
        for (const Token& token : operand_of(tokens, use))
            if (token.is("__VA_ARGS__") || contains_whole_word(token.text, tokens[parameter].text))
                return true;
    return false;
}

// Joins the outcomes into `(0 || (condition && (outcome)) || ...)`. Exactly one of the conditions holds.
Replacement select(const Strings& conditions, const std::vector<Replacement>& outcomes) {
    if (outcomes.size() == 1)
        return outcomes.front();
    Replacement all{0, 0, "(0", "(0"};
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        all.text += cat({" || (", conditions[i], " && (", outcomes[i].text, "))"});
        all.with_folders += cat({" || (", conditions[i], " && (", outcomes[i].with_folders, "))"});
    }
    return {0, 0, all.text + ")", all.with_folders + ")"};
}

std::string folder_of(const std::string& name) {
    return name.substr(0, name.rfind('/') + 1);
}

} // namespace

HasIncludes::HasIncludes(SourceFiles& files, MacroTable& macros, const Settings& settings)
    : files_(files), macros_(macros) {
    for (const Definition& definition : settings.definitions)
        if (contains(definition.value, "__has_include"))
            wrappers_.push_back({definition.name, std::nullopt});
        else
            add_if_pasted(tokenize(cat({definition.name, " ", definition.value})), true);
}

// A fragment such as `__has_` may be pasted into `__has_include`. If the tokens hold one, every macro that
// they call counts as a wrapper. So does tokens[0], if it is the name of the macro that they define.
void HasIncludes::add_if_pasted(const Tokens& tokens, bool starts_with_name) {
    if (std::none_of(tokens.begin(), tokens.end(), [](const Token& token) {
            return starts_with(token.text, "__has") && starts_with("__has_includ", token.text);
        }))
        return;
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if ((i == 0 && starts_with_name) || (is_identifier(tokens[i].text) && end_of_call(tokens, i) != i &&
                                             !tokens[i].is("defined") && !tokens[i].is("include")))
            wrappers_.push_back({tokens[i].text, std::nullopt});
}

void HasIncludes::add(FileId file, const Directive& directive) {
    to_expand_.clear();
    if (directive.starts_branch())
        add_if_pasted(directive.arguments, false);
    if (directive.kind != Directive::Kind::define)
        return;
    if (contains(directive.definition, "__has"))
        add_if_pasted(tokenize(directive.definition), true);
    for (const Use use : find_uses(directive)) {
        const bool next = ends_with(directive.arguments[use.first].text, "_next");
        if (lacks_operand(directive, use))
            wrappers_.push_back({directive.macro, std::nullopt});
        else if (next || !starts_with(directive.arguments[use.first + 2].text, "<"))
            wrappers_.push_back({directive.macro, file, next});
    }
}

// The wrappers that conditions in `file` must expand, and the macros that use them. A compiler searches from
// the file that holds the condition, so an answer that was written into another folder's #define does not
// apply.
const MacroNames& HasIncludes::macros_to_expand(FileId file) {
    const auto [names, is_new] = to_expand_.try_emplace(file);
    if (is_new) {
        for (const Wrapper& macro : wrappers_)
            if (!macro.answered_in || (macro.is_next && *macro.answered_in != file) ||
                folder_of(files_.name(*macro.answered_in)) != folder_of(files_.name(file)))
                names->second.insert(macro.name);
        names->second = macros_.expanding_to(std::move(names->second));
    }
    return names->second;
}

// Answers one __has_include, for one choice of definitions. The text is empty if the operand is no header
// name.
Replacement HasIncludes::answer(FileId file, const Tokens& operand, bool next, const MacroLookup& lookup) {
    const std::string spelling = expand_header_name(operand, lookup);
    if (spelling.empty())
        return {};
    if (files_.find(file, (next ? "next" : "") + spelling))
        return {0, 0, "1", "1"};
    // __has_include_next is never left to the driver, which does not know in which folder the current file
    // was found.
    return {0, 0, "0", next ? "0" : cat({"__has_include(", spelling, ")"})};
}

Replacement HasIncludes::answer_use(FileId file, const Directive& directive, std::size_t first,
                                    std::size_t last) {
    const Tokens& tokens = directive.arguments;
    if (lacks_operand(directive, {first, last}))
        return {tokens[first].begin, tokens[first].end, std::string(unanswered), std::string(unanswered)};
    std::vector<Replacement> outcomes;
    bool has_name = false;
    const Strings conditions = macros_.for_each_combination(
        [&](const MacroLookup& lookup) {
            const Replacement outcome = answer(file, operand_of(tokens, {first, last}),
                                               ends_with(tokens[first].text, "_next"), lookup);
            has_name |= !outcome.text.empty();
            outcomes.push_back(outcome.text.empty() ? Replacement{0, 0, "0", "0"} : outcome);
        },
        files_.name(file), directive.line);
    const std::string failure = cat({unanswered, "()"});
    const Replacement value = has_name ? select(conditions, outcomes) : Replacement{0, 0, failure, failure};
    return {tokens[first].begin, tokens[last].end, cat({" ", value.text, " "}),
            cat({" ", value.with_folders, " "})};
}

Replacement HasIncludes::expand_condition(FileId file, const Directive& directive,
                                          const MacroLookup& lookup) {
    // For definitions under which the original condition is invalid too. A division by zero fails only if it
    // is evaluated, while a syntax error would also fail the other outcomes that select() joins with this
    // one.
    Replacement invalid{0, 0, "1 / 0", "1 / 0"};
    const MacroNames& wrappers = macros_to_expand(file);
    const std::string line = cat({"#if ", expand_some(directive.arguments, wrappers, lookup)});
    const Directive expanded = scan_directives(line).directives.front();
    const Tokens& tokens = expanded.arguments;
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (wrappers.count(tokens[i].text) != 0 && end_of_call(tokens, i) != i)
            return invalid;
    if (tokens.empty())
        return invalid;

    Replacement result;
    std::size_t copied = tokens.front().begin;
    for (const Use use : find_uses(expanded)) {
        const Replacement value =
            answer(file, operand_of(tokens, use), ends_with(tokens[use.first].text, "_next"), lookup);
        if (value.text.empty())
            return invalid;
        const std::string between = line.substr(copied, tokens[use.first].begin - copied);
        result.text += cat({between, " ", value.text, " "});
        result.with_folders += cat({between, " ", value.with_folders, " "});
        copied = tokens[use.last].end;
    }
    return {0, 0, result.text + line.substr(copied), result.with_folders + line.substr(copied)};
}

std::vector<Replacement> HasIncludes::replacements(FileId file, const Directive& directive) {
    const Tokens& tokens = directive.arguments;
    bool uses_wrapper = false;
    if (!wrappers_.empty() && has_word("if elif", directive.keyword))
        for (std::size_t i = 0; i < tokens.size(); ++i)
            uses_wrapper |= macros_to_expand(file).count(tokens[i].text) != 0 && !follows_defined(tokens, i);
    if (!uses_wrapper) {
        std::vector<Replacement> answers;
        for (const Use use : find_uses(directive))
            answers.push_back(answer_use(file, directive, use.first, use.last));
        return answers;
    }

    has_expanded_ = true;
    std::vector<Replacement> outcomes;
    const Strings conditions = macros_.for_each_combination(
        [&](const MacroLookup& lookup) { outcomes.push_back(expand_condition(file, directive, lookup)); },
        files_.name(file), directive.line);
    const Replacement value = select(conditions, outcomes);
    return {{tokens.front().begin, tokens.back().end, " " + value.text, " " + value.with_folders}};
}

} // namespace clembed::core
