#include "core/includes/macro_table.hpp"

#include "core/text/build_log.hpp"
#include "core/text/source_words.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

std::string marker(const std::string& macro) {
    return "__clembed_state_" + macro;
}

} // namespace

std::size_t MacroTable::Macro::state_of(std::string_view definition) const {
    return static_cast<std::size_t>(std::find(states.begin(), states.end(), definition) - states.begin());
}

MacroTable::MacroTable(const Settings& settings) : settings_definitions_(settings.definitions.size()) {
    for (std::size_t i = 0; i < settings.definitions.size(); ++i) {
        const Definition& definition = settings.definitions[i];
        if (definition.undefined)
            continue;
        settings_definitions_[i] = cat({definition.name, definition.parameters, " ", definition.value});
        macros_[definition.name].states[0] = settings_definitions_[i];
    }
}

const MacroTable::Macro& MacroTable::find(const std::string& name) const {
    const auto found = macros_.find(name);
    return found == macros_.end() ? absent_ : found->second;
}

void MacroTable::add(const Directive& directive) {
    if (!directive.changes_macro())
        return;
    Macro& macro = macros_[directive.macro];
    if (directive.kind == Directive::Kind::define) {
        macro.varies |= macro.define_count++ != 0 && macro.last_definition != directive.definition;
        macro.last_definition = directive.definition;
    } else {
        macro.can_be_undefined = true;
    }
    if (directive.kind != Directive::Kind::push_or_pop &&
        macro.state_of(directive.definition) == macro.states.size())
        macro.states.push_back(directive.definition);
}

// A depth-first search, since the definition of one macro decides which others are looked up. `choices` holds
// the macros that the expansion has asked for so far. After each call, the last one moves on to its next
// definition, and is dropped when it has none left.
Strings MacroTable::for_each_combination(const std::function<void(const MacroLookup&)>& expand,
                                         std::string_view file, std::size_t line) {
    struct Choice {
        const std::string* name;
        const Macro* macro;
        std::size_t state;
    };
    std::vector<Choice> choices;
    const MacroLookup lookup = [&](const std::string& name) {
        auto& [key, macro] = *macros_.try_emplace(name).first;
        macro.looked_up = true;
        for (const Choice& choice : choices)
            if (choice.macro == &macro)
                return macro.states[choice.state];
        if (macro.states.size() > 1)
            choices.push_back({&key, &macro, 0});
        return macro.states[0];
    };

    Strings conditions;
    do {
        if (conditions.size() == max_combinations)
            fail_at(file, line,
                    cat({"the macros in this line have more than ", decimal(max_combinations),
                         " combinations of definitions"}));
        expand(lookup);
        Strings tests;
        for (const Choice& choice : choices)
            tests.push_back(cat({marker(*choice.name), " == ", decimal(choice.state)}));
        conditions.push_back(join(tests, " && "));
        while (!choices.empty() && ++choices.back().state == choices.back().macro->states.size())
            choices.pop_back();
    } while (!choices.empty());
    return conditions;
}

Strings MacroTable::looked_up() const {
    Strings names;
    for (const auto& [name, macro] : macros_)
        if (macro.looked_up)
            names.push_back(name);
    return names;
}

std::string MacroTable::marker_update(const Directive& directive) const {
    const Macro& macro = find(directive.macro);
    if (!directive.changes_macro() || !macro.looked_up)
        return {};
    const std::string name = marker(directive.macro);
    if (directive.kind == Directive::Kind::push_or_pop)
        return cat({"#pragma ", directive.arguments[0].text, "(\"", name, "\")\n"});
    return cat(
        {"#undef ", name, "\n#define ", name, " ", decimal(macro.state_of(directive.definition)), "\n"});
}

MacroNames MacroTable::expanding_to(MacroNames words) const {
    for (Strings pending(words.begin(), words.end()); !pending.empty();) {
        const std::string word = std::move(pending.back());
        pending.pop_back();
        for (const auto& [name, macro] : macros_)
            for (const std::string_view definition : macro.states)
                if (contains_whole_word(definition, word) && words.insert(name).second)
                    pending.push_back(name);
    }
    return words;
}

MacroNames MacroTable::expanded_from(MacroNames words) const {
    for (Strings pending(words.begin(), words.end()); !pending.empty();) {
        const Macro& macro = find(pending.back());
        pending.pop_back();
        for (const std::string_view definition : macro.states)
            for (const Token& token : tokenize(definition))
                if (token.kind == Token::Kind::identifier && words.insert(token.text).second)
                    pending.push_back(token.text);
    }
    return words;
}

} // namespace clembed::core
