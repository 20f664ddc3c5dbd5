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

// Counts through the states of the macros that the expansion asks for, like an odometer whose wheels appear
// as they are needed.
Strings MacroTable::for_each_combination(const std::function<void(const MacroLookup&)>& expand,
                                         std::string_view file, std::size_t line) {
    struct Wheel {
        const std::string* name;
        const Macro* macro;
        std::size_t state;
    };
    std::vector<Wheel> wheels;
    const MacroLookup lookup = [&](const std::string& name) {
        auto& [key, macro] = *macros_.try_emplace(name).first;
        macro.looked_up = true;
        for (const Wheel& wheel : wheels)
            if (wheel.macro == &macro)
                return macro.states[wheel.state];
        if (macro.states.size() > 1)
            wheels.push_back({&key, &macro, 0});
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
        for (const Wheel& wheel : wheels)
            tests.push_back(cat({marker(*wheel.name), " == ", decimal(wheel.state)}));
        conditions.push_back(join(tests, " && "));
        while (!wheels.empty() && ++wheels.back().state == wheels.back().macro->states.size())
            wheels.pop_back();
    } while (!wheels.empty());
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

MacroNames MacroTable::leading_to(MacroNames words) const {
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

MacroNames MacroTable::reached_from(MacroNames words) const {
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
