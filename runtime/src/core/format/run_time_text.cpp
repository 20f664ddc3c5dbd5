#include "core/format/run_time_text.hpp"

#include "core/format/entries.hpp"
#include "core/text/source_words.hpp"
#include "core/text/vocabulary.hpp"

namespace clembed::core {
namespace {

// A directive's name is never expanded, so pasting cannot make one.
constexpr std::string_view outside_directives = "include include_next import embed";
// A driver gives the text a file name of its own choice, so the macros for that name count too.
constexpr std::string_view outside_macros = "__has_include __has_include_next __has_embed __DATE__ __TIME__ "
                                            "__TIMESTAMP__ __FILE__ __FILE_NAME__ __BASE_FILE__ "
                                            "__builtin_FILE __builtin_FILE_NAME __builtin_source_location";

bool ends_in_a_continuation(std::string_view text) {
    if (!ends_with(text, "\n"))
        return false;
    text.remove_suffix(1);
    text = text.substr(0, text.find_last_not_of(" \t\f\v") + 1);
    return ends_with(text, "\\") || ends_with(text, "?\?/");
}

} // namespace

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(starts_with(text, mark) ? mark.size() : 0);
}

std::string_view without_terminators(std::string_view text) {
    return text.substr(0, text.find_last_not_of('\0') + 1);
}

std::string with_lf_line_ends(std::string_view text) {
    std::string plain;
    for (bool more = true; more;) {
        more = contains(text, "\r");
        const std::string_view part = take_until(text, '\r');
        plain += part;
        // After a backslash, a compiler skips LF and CR together, though it counts two lines.
        if (more && !starts_with(text, "\n"))
            plain += ends_in_a_continuation(part) ? "\\\n" : "\n";
    }
    return plain;
}

std::string plain_text(std::string_view text) {
    return with_lf_line_ends(without_terminators(without_byte_order_mark(text)));
}

Digest text_key(std::string_view text) {
    SourceTree tree;
    tree.files.emplace_back().text = digest(text);
    tree.roots.push_back(0);
    ProgramInfo program;
    program.units.emplace_back().code = digest(encode(tree));
    return blob_key(program, 0);
}

std::optional<std::string_view> word_that_reads_outside(std::string_view text, const Settings& settings) {
    Vocabulary words;
    Vocabulary directives;
    words.add(vocabulary_of_source(text));
    directives.add(vocabulary_of_directives(text));
    for (const Definition& definition : settings.definitions)
        words.add(vocabulary_of(definition.value));
    for (std::string_view rest = outside_directives; !rest.empty();)
        if (const std::string_view word = take_until(rest, ' '); directives.has(word))
            return word;
    for (std::string_view rest = outside_macros; !rest.empty();)
        if (const std::string_view word = take_until(rest, ' '); words.can_name(word))
            return word;
    return std::nullopt;
}

bool may_mention_outside(std::string_view text) {
    for (const std::string_view part :
         {"include", "import", "embed", "DATE__", "TIME", "FILE_", "__builtin_FILE", "source_location"})
        if (contains(text, part))
            return true;
    return false;
}

} // namespace clembed::core
