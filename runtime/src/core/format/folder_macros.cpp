#include "core/format/folder_macros.hpp"

#include "core/format/written_build.hpp"
#include "core/text/directives.hpp"
#include "core/text/source_words.hpp"
#include "core/text/vocabulary.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

bool has_any_word(std::string_view text, const Strings& words) {
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string& word) { return contains_whole_word(text, word); });
}

// The macro, and each whose definition leads to it. After `#define HEADER STR(DIR/a.h)`, DIR gives both.
Strings with_wrappers(const std::string& macro, const IncludedFiles& files, const Settings& settings) {
    Strings names{macro};
    const auto add_if_wrapper = [&](const std::string& name, std::string_view definition) {
        if (!contains(names, name) && has_any_word(definition, names))
            names.push_back(name);
    };
    for (std::size_t known = 0; known != names.size();) {
        known = names.size();
        for (const Definition& definition : settings.definitions)
            add_if_wrapper(definition.name, definition.value);
        for (const std::string_view text : files.texts)
            if (has_any_word(text, names))
                for (const Directive& directive : scan_directives(text).directives)
                    if (directive.kind == Directive::Kind::define)
                        add_if_wrapper(directive.macro, directive.definition);
    }
    return names;
}

// The text without the directives in which a use of these macros cannot reach the code: includes, their own
// definitions, and tests of whether they are defined.
std::string without_harmless_uses(std::string_view text, const Strings& names) {
    std::string rest;
    std::size_t copied = 0;
    for (const Directive& directive : scan_directives(text).directives) {
        const bool is_harmless = directive.kind == Directive::Kind::include ||
                                 (contains(names, directive.macro) && !directive.by_value);
        if (is_harmless) {
            rest.append(text, copied, directive.begin - copied).append("\n");
            copied = directive.end;
        }
    }
    return rest.append(text, copied);
}

bool seems_to_name_only_headers(const std::string& macro, const IncludedFiles& files,
                                const Settings& settings) {
    const Strings names = with_wrappers(macro, files, settings);
    return std::none_of(files.texts.begin(), files.texts.end(), [&](std::string_view text) {
        return has_any_word(text, names) && has_any_word(without_harmless_uses(text, names), names);
    });
}

// The includes that a macro has made, as opposed to those that stand in their file as they are.
template <typename Files>
auto computed_includes(Files& files) {
    std::vector<decltype(files.tree.files[0].includes.data())> computed;
    for (std::size_t file = 0; file < files.texts.size(); ++file)
        for (auto& include : files.tree.files[file].includes)
            if (!contains(files.texts[file], header_name(include.spelling)))
                computed.push_back(&include);
    return computed;
}

// The folder in a definition's value with which some computed include starts; empty if there is none. The
// value may be the folder itself, or a header's whole name.
std::string folder_in(std::string_view value, const IncludedFiles& files) {
    const std::string_view path = starts_with_any(value, "\" <") ? header_name(value) : value;
    const std::size_t last_slash = path.rfind('/');
    for (const SourceTree::Include* include : computed_includes(files)) {
        const std::string_view name = header_name(include->spelling);
        if (starts_with(name, cat({path, "/"})))
            return std::string(path);
        if (last_slash != path.npos && starts_with(name, path))
            return std::string(path.substr(0, last_slash));
    }
    return {};
}

void replace_first(std::string& text, std::size_t start, std::string_view from, std::string_view to) {
    if (const std::size_t at = text.find(from, start); at != text.npos)
        text.replace(at, from.size(), to);
}

// Nothing if the option string spells the folder in another way, as with escapes.
std::optional<Spelling> with_folder_replaced(Spelling spelling, Definition definition,
                                             std::string_view folder, std::string_view placeholder) {
    replace_first(definition.value, 0, folder, placeholder);
    Settings expected = settings_in(spelling);
    expected.define(definition);
    if (spelling.definitions.find(definition.name) != nullptr)
        spelling.definitions.define(definition);
    else if (const std::size_t at = spelling.options.rfind(definition.name + "="); at != std::string::npos)
        replace_first(spelling.options, at + definition.name.size(), folder, placeholder);
    const bool is_as_expected = to_arguments(settings_in(spelling)) == to_arguments(expected);
    return is_as_expected ? std::optional(std::move(spelling)) : std::nullopt;
}

} // namespace

Strings remove_folders_of_macros(Spelling& spelling, IncludedFiles& files, const Strings& include_macros) {
    const Settings settings = settings_in(spelling);
    Strings names;
    std::string placeholder = ".";
    for (const Definition& definition : settings.definitions) {
        if (!contains(include_macros, definition.name) || !definition.parameters.empty())
            continue;
        const std::string folder = folder_in(definition.value, files);
        if (folder.empty() || !seems_to_name_only_headers(definition.name, files, settings))
            continue;
        std::optional<Spelling> replaced = with_folder_replaced(spelling, definition, folder, placeholder);
        if (!replaced)
            continue;
        spelling = std::move(*replaced);
        for (SourceTree::Include* include : computed_includes(files))
            if (starts_with(header_name(include->spelling), folder + "/"))
                replace_first(include->spelling, include->spelling.find_first_of("\"<"), folder, placeholder);
        names.push_back(definition.name);
        placeholder += "/."; // Two macros' folders may hold headers of the same name.
    }
    return names;
}

bool can_only_name_headers(const std::string& macro, const IncludedFiles& files, const Settings& settings) {
    const Strings names = with_wrappers(macro, files, settings);
    Vocabulary words;
    for (const std::string_view text : files.texts)
        words.add(vocabulary_of_source(without_harmless_uses(text, names)));
    for (const Definition& definition : settings.definitions)
        if (!contains(names, definition.name))
            words.add(vocabulary_of(definition.value));
    return std::none_of(names.begin(), names.end(),
                        [&](const std::string& name) { return words.can_name(name); });
}

bool has_path_from_a_macro(const IncludedFiles& files) {
    const auto includes = computed_includes(files);
    return std::any_of(includes.begin(), includes.end(), [](const SourceTree::Include* include) {
        const std::string_view name = header_name(include->spelling);
        return starts_with_any(name, "/ \\") || contains(name, ":");
    });
}

} // namespace clembed::core
