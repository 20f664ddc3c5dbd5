#include "core/format/folder_macros.hpp"

#include "core/format/written_build.hpp"
#include "core/text/directives.hpp"
#include "core/text/reserved_names.hpp"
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

std::string_view path_in(const Definition& definition) {
    const std::string_view value = definition.value;
    return starts_with_any(value, "\" <") ? header_name(value) : value;
}

bool is_absolute(std::string_view path) {
    return starts_with_any(path, "/ \\\\") || (path.size() > 2 && path[1] == ':' && is_letter(path[0]));
}

// The folder in a definition's value; empty if there is none. The value may be the folder itself, or a
// header's whole name.
std::string folder_in(const Definition& definition, const IncludedFiles& files) {
    const std::string_view path = path_in(definition);
    const std::size_t last_slash = path.rfind('/');
    for (const SourceTree::Include* include : computed_includes(files)) {
        const std::string_view name = header_name(include->spelling);
        if (starts_with(name, cat({path, "/"})))
            return std::string(path);
        if (last_slash != path.npos && starts_with(name, path))
            return std::string(path.substr(0, last_slash));
    }
    return is_absolute(path) ? std::string(path) : "";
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

// Two folders may hold headers of one name, so each gets a placeholder of its own: `.`, `./.` and so on. None
// may give a name that a file spells itself.
std::string placeholder_for(const std::string& folder, const std::vector<FolderMacro>& earlier,
                            const IncludedFiles& files) {
    for (const FolderMacro& macro : earlier)
        if (macro.folder == folder)
            return macro.placeholder;
    const auto is_taken = [&](const std::string& placeholder) {
        const auto has_it = [&](const FolderMacro& macro) { return macro.placeholder == placeholder; };
        const auto spells_it = [&](std::string_view text) {
            return contains(text, cat({"\"", placeholder, "/"})) ||
                   contains(text, cat({"<", placeholder, "/"}));
        };
        return std::any_of(earlier.begin(), earlier.end(), has_it) ||
               std::any_of(files.texts.begin(), files.texts.end(), spells_it);
    };
    std::string placeholder = ".";
    while (is_taken(placeholder))
        placeholder += "/.";
    return placeholder;
}

// Where one macro's folder lies in another's, an include is taken to come from the inner one.
void replace_folder(std::string& spelling, const std::vector<FolderMacro>& macros) {
    const FolderMacro* longest = nullptr;
    for (const FolderMacro& macro : macros)
        if (starts_with(header_name(spelling), macro.folder + "/") &&
            (longest == nullptr || macro.folder.size() > longest->folder.size()))
            longest = &macro;
    if (longest != nullptr)
        replace_first(spelling, spelling.find_first_of("\"<"), longest->folder, longest->placeholder);
}

} // namespace

std::vector<FolderMacro> remove_folders_of_macros(Spelling& spelling, IncludedFiles& files) {
    const Settings settings = settings_in(spelling);
    std::vector<FolderMacro> macros;
    if (computed_includes(files).empty() && !defines_a_path(settings))
        return macros;
    for (const Definition& definition : settings.definitions) {
        const std::string folder = definition.parameters.empty() ? folder_in(definition, files) : "";
        if (folder.empty() || is_reserved(definition.name) ||
            !seems_to_name_only_headers(definition.name, files, settings))
            continue;
        const std::string placeholder = placeholder_for(folder, macros, files);
        if (std::optional<Spelling> replaced =
                with_folder_replaced(spelling, definition, folder, placeholder)) {
            spelling = std::move(*replaced);
            macros.push_back({definition.name, folder, placeholder});
        }
    }
    for (SourceTree::Include* include : computed_includes(files))
        replace_folder(include->spelling, macros);
    return macros;
}

bool defines_a_path(const Settings& settings) {
    return std::any_of(settings.definitions.begin(), settings.definitions.end(),
                       [](const Definition& definition) { return is_absolute(path_in(definition)); });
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
        return is_absolute(header_name(include->spelling));
    });
}

} // namespace clembed::core
