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

} // namespace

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
