#include "core/format/run_time_text.hpp"

#include "core/format/entries.hpp"
#include "core/text/source_words.hpp"
#include "core/text/vocabulary.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

// A directive's name is never expanded, so pasting cannot make one.
constexpr std::string_view outside_directives = "include include_next import embed";
// A driver gives the text a file name of its own choice, so the macros for that name count too.
constexpr std::string_view outside_macros = "__has_include __has_include_next __has_embed __DATE__ __TIME__ "
                                            "__TIMESTAMP__ __FILE__ __FILE_NAME__ __BASE_FILE__";

} // namespace

std::string plain_text(std::string_view text) {
    if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF"; starts_with(text, byte_order_mark))
        text.remove_prefix(byte_order_mark.size());
    while (!text.empty() && text.back() == '\0')
        text.remove_suffix(1);
    std::string plain = replace_all(text, "\r\n", "\n");
    std::replace(plain.begin(), plain.end(), '\r', '\n');
    return plain;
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
    words.add(vocabulary_of_source(text));
    for (const Definition& definition : settings.definitions)
        words.add(vocabulary_of(definition.value));
    for (std::string_view rest = outside_directives; !rest.empty();)
        if (const std::string_view word = take_until(rest, ' '); words.has(word))
            return word;
    for (std::string_view rest = outside_macros; !rest.empty();)
        if (const std::string_view word = take_until(rest, ' '); words.can_name(word))
            return word;
    return std::nullopt;
}

bool may_mention_outside(std::string_view text) {
    for (const std::string_view part : {"include", "import", "embed", "DATE__", "TIME", "FILE_"})
        if (contains(text, part))
            return true;
    return false;
}

} // namespace clembed::core
