#include "core/text/include_graph.hpp"

#include "core/text/build_log.hpp"
#include "core/text/macro_expansion.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

std::string marker(const std::string& macro) {
    return "__clembed_state_" + macro;
}

} // namespace

std::string_view header_name(std::string_view spelling) {
    spelling.remove_prefix(std::min(spelling.size(), spelling.find_first_of("\"<") + 1));
    return spelling.substr(0, spelling.size() - 1);
}

std::vector<HasInclude> find_has_includes(const Directive& directive) {
    std::vector<HasInclude> uses;
    const Tokens& tokens = directive.arguments;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const bool is_being_defined = i == 0 && directive.kind == Directive::Kind::define;
        if (!is_has_include(tokens[i]) || !tokens[i + 1].is("(") || is_being_defined)
            continue;
        const std::size_t first = i;
        for (int depth = 0; ++i < tokens.size();) {
            depth += (tokens[i].is("(") ? 1 : 0) - (tokens[i].is(")") ? 1 : 0);
            if (depth == 0) {
                uses.push_back({first, i});
                break;
            }
        }
    }
    return uses;
}

std::size_t IncludeGraph::Macro::state_of(std::string_view definition) const {
    return static_cast<std::size_t>(std::find(states.begin(), states.end(), definition) - states.begin());
}

IncludeGraph::IncludeGraph(SourceFiles& files, const std::vector<FileId>& roots, const Settings& settings)
    : files_(files), settings_definitions_(settings.definitions.size()) {
    for (std::size_t i = 0; i < settings.definitions.size(); ++i) {
        const Definition& definition = settings.definitions[i];
        if (definition.undefined)
            continue;
        settings_definitions_[i] = cat({definition.name, definition.parameters, " ", definition.value});
        Macro& macro = macros_[definition.name];
        macro.states[0] = settings_definitions_[i];
        macro.define_count = 1;
    }
    for (const FileId root : roots)
        add_file(root);

    // A new file can define a macro that leads an earlier computed include to yet another file.
    for (std::size_t known = 0; known != order_.size();) {
        known = order_.size();
        for (std::size_t i = 0; i < order_.size(); ++i) // NOLINT(modernize-loop-convert): it grows
            follow_includes(order_[i]);
    }
}

void IncludeGraph::add_file(FileId file) {
    while (scanned_.size() <= file)
        scanned_.emplace_back();
    if (scanned_[file])
        return;
    order_.push_back(file);
    for (const Directive& directive : scanned_[file].emplace(scan_directives(files_.text(file))).directives) {
        if (directive.kind != Directive::Kind::define && directive.kind != Directive::Kind::undef &&
            directive.kind != Directive::Kind::push_or_pop)
            continue;
        Macro& macro = macros_[directive.macro];
        if (directive.kind == Directive::Kind::define)
            ++macro.define_count;
        else
            macro.can_be_undefined = true;
        if (directive.kind != Directive::Kind::push_or_pop &&
            macro.state_of(directive.definition) == macro.states.size())
            macro.states.push_back(directive.definition);
    }
}

void IncludeGraph::follow_includes(FileId file) {
    for (const Directive& directive : scanned(file).directives) {
        for (const HasInclude use : find_has_includes(directive))
            value_of(file, directive, use);
        if (directive.kind == Directive::Kind::include)
            for (const IncludeChoice& choice : choices(file, directive))
                if (choice.file)
                    add_file(*choice.file);
    }
}

std::vector<IncludeChoice> IncludeGraph::choices(FileId file, const Directive& include) {
    if (include.arguments.size() == 1 && include.arguments[0].is("__FILE__"))
        return {{"", "__FILE__", file}};
    return resolve(file, include.line, include.arguments, ends_with(include.keyword, "_next"));
}

std::string IncludeGraph::value_of(FileId file, const Directive& directive, HasInclude use) {
    Tokens operand;
    for (std::size_t i = use.first + 2; i < use.last; ++i)
        operand.push_back(directive.arguments[i]);
    const bool next = ends_with(directive.arguments[use.first].text, "_next");

    std::string found;
    bool has_name = false;
    for (const IncludeChoice& choice : resolve(file, directive.line, operand, next)) {
        has_name |= !choice.spelling.empty();
        if (choice.file && choice.condition.empty())
            return "1";
        if (choice.file)
            found += cat({" || ", choice.condition});
    }
    // A macro's parameter gives no name here. This call then fails where it is evaluated.
    if (!has_name)
        return "__has_include_needs_a_header_name_for_clembed()";
    return found.empty() ? "0" : cat({"(0", found, ")"});
}

// Counts through the states of the macros that the expansion asks for, like an odometer whose wheels appear
// as they are needed.
std::vector<IncludeChoice> IncludeGraph::resolve(FileId file, std::size_t line, const Tokens& operand,
                                                 bool next) {
    struct Wheel {
        const std::string* name;
        const Macro* macro;
        std::size_t state;
    };
    std::vector<Wheel> wheels;
    const MacroLookup lookup = [&](const std::string& name) {
        auto& [key, macro] = *macros_.try_emplace(name).first;
        macro.chooses_include = true;
        for (const Wheel& wheel : wheels)
            if (wheel.macro == &macro)
                return macro.states[wheel.state];
        if (macro.states.size() > 1)
            wheels.push_back({&key, &macro, 0});
        return macro.states[0];
    };

    std::vector<IncludeChoice> result;
    do {
        if (result.size() == max_choices)
            fail_at(files_.name(file), line,
                    cat({"the macros in this header name have more than ", decimal(max_choices),
                         " combinations of definitions"}));
        IncludeChoice& choice = result.emplace_back();
        choice.spelling = expand_header_name(operand, lookup);
        if (!choice.spelling.empty())
            choice.file = files_.find(file, (next ? "next" : "") + choice.spelling);
        for (const Wheel& wheel : wheels)
            choice.condition += cat(
                {choice.condition.empty() ? "" : " && ", marker(*wheel.name), " == ", decimal(wheel.state)});
        while (!wheels.empty() && ++wheels.back().state == wheels.back().macro->states.size())
            wheels.pop_back();
    } while (!wheels.empty());
    return result;
}

std::string IncludeGraph::marker_update(const Directive& directive) const {
    const Macro& macro = macros_.at(directive.macro);
    if (!macro.chooses_include)
        return {};
    const std::string name = marker(directive.macro);
    if (directive.kind == Directive::Kind::push_or_pop)
        return cat({"#pragma ", directive.arguments[0].text, "(\"", name, "\")\n"});
    return cat(
        {"#undef ", name, "\n#define ", name, " ", decimal(macro.state_of(directive.definition)), "\n"});
}

bool IncludeGraph::is_never_undefined(const std::string& name) const {
    return !macros_.at(name).can_be_undefined;
}

bool IncludeGraph::can_change(const std::string& word) const {
    // Some compilers define an extension's macro when a #pragma enables it.
    if (has_word("__LINE__ __COUNTER__ __INCLUDE_LEVEL__", word) || starts_with(word, "__has_include") ||
        starts_with(word, "cl_"))
        return true;
    const auto found = macros_.find(word);
    if (found == macros_.end())
        return false;
    // A setting's value can name other macros, unless it is a number.
    const Macro& macro = found->second;
    return macro.states.size() > 1 || macro.can_be_undefined ||
           macro.states[0].find_first_not_of(" 0123456789", word.size()) != std::string_view::npos;
}

bool IncludeGraph::has_one_definition(const std::string& name) const {
    return macros_.at(name).define_count == 1;
}

Strings IncludeGraph::include_macros() const {
    Strings names;
    for (const auto& [name, macro] : macros_)
        if (macro.chooses_include)
            names.push_back(name);
    return names;
}

} // namespace clembed::core
