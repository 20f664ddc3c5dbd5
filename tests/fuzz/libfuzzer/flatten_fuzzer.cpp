// Decodes and flattens source files. An input is a line of options, then a.cl, then further files, each
// after a line "=== <name>".
#include "fuzzing.hpp"
#include "support/memory_files.hpp"

#include "core/text/build_log.hpp"
#include "core/text/directives.hpp"
#include "core/text/source_words.hpp"
#include "core/text/undefined_functions.hpp"
#include "core/text/vocabulary.hpp"
#include "sources/encoding.hpp"

namespace clembed::test {
namespace {

std::vector<NamedText> files_in(std::string_view input) {
    constexpr std::string_view separator = "\n=== ";
    std::vector<NamedText> files;
    for (std::string_view name = "a.cl";; name = take_until(input, '\n')) {
        const std::size_t end = input.find(separator);
        files.push_back({std::string(name), generator::normalise_source(input.substr(0, end))});
        const std::string& text = files.back().text;
        require(!contains(text, "\r"), "a stored text has LF line ends");
        if (end == input.npos)
            return files;
        input.remove_prefix(end + separator.size());
    }
}

void check_vocabulary(std::string_view text) {
    Vocabulary words;
    words.add(vocabulary_of_source(text));
    for (const Token& token : tokenize(text))
        if (token.kind == Token::Kind::identifier)
            require(words.can_name(token.text), "a text can name the words that it spells");
}

void check_flattened(const std::string& text, Language language) {
    const ScannedFile scanned = scan_directives(text, language);
    require(!scanned.problem || !contains(scanned.problem->message, "not closed"), "no comment stays open");
    for (const Directive& directive : scanned.directives)
        require(directive.kind != Directive::Kind::include && directive.kind != Directive::Kind::once,
                "no directive is left that needs a file system");
    undefined_functions_hint({{text, ""}});
}

void flatten_input(std::string_view input) {
    Settings settings;
    settings.add_arguments(split_arguments(take_until(input, '\n')));
    const std::vector<NamedText> texts = files_in(input);
    check_vocabulary(texts.front().text);

    MemoryFiles files(texts);
    std::vector<FileId> roots{0};
    if (texts.size() > 1 && texts[1].name == "b.cl")
        roots.push_back(1);
    const std::string text = flatten(files, roots, settings, {20, 3, 1, 100}).text;
    check_flattened(text, BuildOptions(compile_options(settings)).language());
    map_log(input, text);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    succeeds([&] { flatten_input(as_text(data, size)); });
    return 0;
}

} // namespace clembed::test
