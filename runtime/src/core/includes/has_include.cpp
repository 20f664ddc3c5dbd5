#include "core/includes/has_include.hpp"

#include "core/text/source_words.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

// No compiler knows this name, so a use that was not answered fails where it is evaluated.
constexpr std::string_view unanswered = "__has_include_needs_a_header_name_for_clembed";

// One `__has_include(...)` among a directive's arguments. A name without an operand has first == last.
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

// Whether the header's name comes from the place where the macro is used.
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

// One expression that has the value of the outcome whose condition holds.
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
            hiding_.push_back({definition.name, std::nullopt});
        else
            add_if_pasted(tokenize(cat({definition.name, " ", definition.value})), true);
}

// The start of the name, as in `__has_ ## include`, may become all of it in any macro that the line calls.
void HasIncludes::add_if_pasted(const Tokens& tokens, bool starts_with_name) {
    if (std::none_of(tokens.begin(), tokens.end(), [](const Token& token) {
            return starts_with(token.text, "__has") && starts_with("__has_includ", token.text);
        }))
        return;
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if ((i == 0 && starts_with_name) || (is_identifier(tokens[i].text) && end_of_call(tokens, i) != i &&
                                             !tokens[i].is("defined") && !tokens[i].is("include")))
            hiding_.push_back({tokens[i].text, std::nullopt});
}

void HasIncludes::add(FileId file, const Directive& directive) {
    to_expand_.clear();
    const bool defines = directive.kind == Directive::Kind::define;
    if (!defines && directive.starts_branch())
        add_if_pasted(directive.arguments, false);
    if (!defines)
        return;
    if (contains(directive.definition, "__has"))
        add_if_pasted(tokenize(directive.definition), true);
    for (const Use use : find_uses(directive)) {
        const bool next = ends_with(directive.arguments[use.first].text, "_next");
        if (lacks_operand(directive, use))
            hiding_.push_back({directive.macro, std::nullopt});
        else if (next || !starts_with(directive.arguments[use.first + 2].text, "<"))
            hiding_.push_back({directive.macro, file, next});
    }
}

// A compiler searches from the file that holds the condition, not from the one that holds the #define.
const MacroNames& HasIncludes::macros_to_expand(FileId file) {
    const auto [names, is_new] = to_expand_.try_emplace(file);
    if (is_new) {
        for (const HidingMacro& macro : hiding_)
            if (!macro.answered_in || (macro.is_next && *macro.answered_in != file) ||
                folder_of(files_.name(*macro.answered_in)) != folder_of(files_.name(file)))
                names->second.insert(macro.name);
        names->second = macros_.leading_to(std::move(names->second));
    }
    return names->second;
}

// The text is empty if the operand gives no header name.
Replacement HasIncludes::answer(FileId file, const Tokens& operand, bool next, const MacroLookup& lookup) {
    const std::string spelling = expand_header_name(operand, lookup);
    if (spelling.empty())
        return {};
    if (files_.find(file, (next ? "next" : "") + spelling))
        return {0, 0, "1", "1"};
    // The driver cannot go on with a search that it did not start.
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
    // With these definitions the files do not compile either. A syntax error would fail the others too.
    Replacement invalid{0, 0, "1 / 0", "1 / 0"};
    const MacroNames& hiding = macros_to_expand(file);
    const std::string line = cat({"#if ", expand_some(directive.arguments, hiding, lookup)});
    const Directive expanded = scan_directives(line).directives.front();
    const Tokens& tokens = expanded.arguments;
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (hiding.count(tokens[i].text) != 0 && end_of_call(tokens, i) != i)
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
    bool is_hidden = false;
    if (!hiding_.empty() && has_word("if elif", directive.keyword))
        for (std::size_t i = 0; i < tokens.size(); ++i)
            is_hidden |= macros_to_expand(file).count(tokens[i].text) != 0 && !follows_defined(tokens, i);
    if (!is_hidden) {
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
