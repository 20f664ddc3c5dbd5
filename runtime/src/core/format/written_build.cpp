#include "core/format/written_build.hpp"

#include "core/format/entries.hpp"
#include "core/format/option_string.hpp"
#include "core/format/run_time_text.hpp"
#include "core/text/build_log.hpp"
#include "core/text/recipe.hpp"
#include "core/text/source_words.hpp"
#include "core/text/vocabulary.hpp"

namespace clembed::core {
namespace {

// Compilers have rules of their own for such a text. For example, a backslash continues over LF and CR.
bool mixes_line_ends(std::string_view text) {
    for (std::size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1))
        if (!starts_with(text.substr(at), "\r\n"))
            return contains(text, "\n");
    return false;
}

// `#pragma once` and `#pragma GCC system_header` draw a warning outside a header, so -Werror fails the build.
// The flattener removes them, so its text would pass.
bool may_have_a_headers_pragma(std::string_view text) {
    if (!contains(text, "once") && !contains(text, "system_header"))
        return false;
    Vocabulary words;
    words.add(vocabulary_of_source(plain_text(text)));
    return words.can_name("once") || words.can_name("system_header");
}

std::optional<std::string> doubt_about_text(std::string_view text, std::string_view options) {
    if (mixes_line_ends(text))
        return "its text mixes lone CRs with other line ends";
    if (contains(text, "\r") && contains(text, "R\""))
        return "a raw string in its text may hold a CR";
    if (contains(text, "__INCLUDE_LEVEL__"))
        return "drivers differ on __INCLUDE_LEVEL__";
    if (has_word(options, "-Werror") && may_have_a_headers_pragma(text))
        return "-Werror refuses a pragma that is meant for headers";
    return std::nullopt;
}

} // namespace

std::optional<std::string> doubt_about_file(std::string_view bytes, std::string_view options) {
    if (contains(bytes, {"\0", 1}))
        return "its text has a zero byte";
    return doubt_about_text(bytes, options);
}

Spelling spelling_of(std::string_view options, const Strings& definitions) {
    Spelling spelling{std::string(options), {}};
    const Settings written = definitions.empty() ? Settings() : parse_options(options);
    for (const std::string& each : definitions)
        if (Definition definition = parse_definition(each); written.find(definition.name) == nullptr)
            spelling.definitions.define(std::move(definition));
    return spelling;
}

Settings settings_in(const Spelling& spelling) {
    Settings settings = spelling.definitions;
    settings.add_arguments(split_arguments(spelling.options));
    return settings;
}

Compilation as_written(const WrittenBuild& build) {
    return build.spelling.definitions.empty() ? Compilation{std::string(build.text), build.spelling.options}
                                              : with_prelude(build);
}

Compilation with_prelude(const WrittenBuild& build) {
    const auto& [options, definitions] = build.spelling;
    const std::string further = compile_options(definitions);
    return {cat({definitions_text(definitions), line_mark(1, run_time_source),
                 without_byte_order_mark(build.text)}),
            cat({further, further.empty() || options.empty() ? "" : " ", options})};
}

BuildKey key_of(const WrittenBuild& build) {
    const std::string options = without_folders(build.spelling.options).value_or(build.spelling.options);
    const OptionDoubts doubts = doubts_about(options);
    std::optional<std::string> doubt = doubt_about_text(build.text, options);
    if (doubt || doubts.whole_string) {
        Writer everything;
        everything.string("as written").string(options).string(encode(build.spelling.definitions));
        everything.digest(doubt ? digest(build.text) : digest(plain_text(build.text)));
        if (build.included != nullptr)
            everything.digest(build.included->code);
        return {digest(everything.bytes()), doubt ? doubt : doubts.whole_string};
    }
    const Digest plain =
        build.included != nullptr ? key_of_code(build.included->code) : text_key(plain_text(build.text));
    if (doubts.definitions.empty())
        return {plain, std::nullopt};
    return {digest(Writer().digest(plain).strings(doubts.definitions).bytes()),
            cat({"drivers differ on ", doubts.definitions.front()})};
}

Digest exact_key_of(const WrittenProgram& program) {
    std::vector<Digest> objects;
    objects.reserve(program.builds.size());
    for (const WrittenBuild& build : program.builds)
        objects.push_back(object_key(key_of(build).key, settings_in(build.spelling)));
    return program.link_options ? link_key(*program.link_options, objects) : objects.front();
}

} // namespace clembed::core
