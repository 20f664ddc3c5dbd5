#include "core/format/run_time_text.hpp"

#include "core/format/entries.hpp"
#include "core/support/function_ref.hpp"
#include "core/text/source_words.hpp"
#include "core/text/vocabulary.hpp"

namespace clembed::core {
namespace {

// A directive's name is never expanded, so pasting cannot make one.
constexpr std::string_view include_directives = "include include_next import";
constexpr std::string_view include_macros = "__has_include __has_include_next";
// A driver gives the text a file name of its own choice, so the macros for that name count too.
constexpr std::string_view outside_macros =
    "__has_embed __DATE__ __TIME__ __TIMESTAMP__ __FILE__ __FILE_NAME__ "
    "__BASE_FILE__ __builtin_FILE __builtin_FILE_NAME "
    "__builtin_source_location";

std::optional<std::string_view> first_word(std::string_view words,
                                           FunctionRef<bool(std::string_view)> is_wanted) {
    while (!words.empty())
        if (const std::string_view word = take_until(words, ' '); is_wanted(word))
            return word;
    return std::nullopt;
}

// The lexer takes as long as loading a blob, and comments often say "include" or "TIME". So the quick tests
// skip the lines that are sure to be // comments.
bool code_has(std::string_view text, bool (*has_it)(std::string_view)) {
    if (!has_it(text))
        return false;
    while (!text.empty()) {
        const std::string_view line = trim(take_until(text, '\n'));
        const bool is_comment = starts_with(line, "//") && !contains(line, "*/") && !contains(line, "\"");
        if (!is_comment && has_it(line))
            return true;
    }
    return false;
}

bool has_word_for_including(std::string_view text) {
    return contains(text, "__has_i") || first_word(include_directives, [&](std::string_view word) {
               return contains_whole_word(text, word);
           });
}

bool has_letters_for_outside(std::string_view text) {
    return first_word("embed DATE__ TIME FILE_ __builtin_FILE source_location",
                      [&](std::string_view part) { return contains(text, part); })
        .has_value();
}

} // namespace

Digest text_key(std::string_view text) {
    SourceTree tree;
    tree.files.emplace_back().text = digest(text);
    tree.roots.push_back(0);
    return key_of_code(digest(encode(tree)));
}

std::string_view without_random_ending(std::string_view text) {
    constexpr std::string_view start = "\n\n__constant int pyopencl_defeat_cache_";
    constexpr std::string_view end = " = 0;";
    constexpr std::size_t digits = 32;
    constexpr std::size_t size = start.size() + digits + end.size();
    if (text.size() < size)
        return text;
    const std::string_view rest = text.substr(0, text.size() - size);
    const std::string_view ending = text.substr(rest.size());
    const std::string_view number = ending.substr(start.size(), digits);
    const bool is_random_ending = starts_with(ending, start) && ends_with(ending, end) &&
                                  number.find_first_not_of("0123456789abcdef") == number.npos &&
                                  !contains(rest, number);
    // The empty line stays, in case the line before it ends in a backslash.
    return is_random_ending ? text.substr(0, rest.size() + 2) : text;
}

bool may_include(std::string_view text, const Settings& settings) {
    return code_has(text, has_word_for_including) || contains(encode(settings), "__has_i");
}

std::optional<std::string_view> word_that_reads_outside(const std::vector<std::string_view>& texts,
                                                        const Settings& settings, bool has_all_includes) {
    Vocabulary words;
    Vocabulary directives;
    bool has_include_is_answered = has_all_includes && contains(encode(settings), "__has_");
    for (const std::string_view text : texts) {
        words.add(vocabulary_of_source(text));
        if (words.has("embed") || !has_all_includes)
            directives.add(vocabulary_of_directives(text));
        // The include resolver finds a pasted __has_include only by its start.
        has_include_is_answered |= has_all_includes && contains(text, "__has_");
    }
    for (const Definition& definition : settings.definitions)
        words.add(vocabulary_of(definition.value));

    const auto is_directive = [&](std::string_view word) { return directives.has(word); };
    const auto is_macro = [&](std::string_view word) { return words.can_name(word); };
    for (const std::optional<std::string_view> word :
         {first_word(has_all_includes ? "" : include_directives, is_directive),
          first_word("embed", is_directive),
          first_word(has_include_is_answered ? "" : include_macros, is_macro),
          first_word(outside_macros, is_macro)})
        if (word)
            return word;
    return std::nullopt;
}

bool may_mention_outside(std::string_view text) {
    return code_has(text, has_letters_for_outside);
}

} // namespace clembed::core
