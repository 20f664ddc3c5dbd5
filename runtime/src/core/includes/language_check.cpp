#include "core/includes/language_check.hpp"

#include "core/text/build_log.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

// A quick search for a digit separator, a raw string or a trigraph, which spares most files a second scan.
bool may_depend_on_language(std::string_view text) {
    for (std::size_t quote = text.find('\''); quote != text.npos; quote = text.find('\'', quote + 1))
        for (std::size_t at = quote; at > 0 && is_word_character(text[at - 1]); --at)
            if (is_digit(text[at - 1]))
                return true;
    return contains(text, "R\"") || contains(text, "??");
}

// The first line at which two scans of one file disagree on a directive; 0 if they agree.
std::size_t first_difference(const ScannedFile& one, const ScannedFile& other) {
    const auto [left, right] = std::mismatch(
        one.directives.begin(), one.directives.end(), other.directives.begin(), other.directives.end(),
        [](const Directive& a, const Directive& b) { return a.begin == b.begin && a.end == b.end; });
    if (left != one.directives.end())
        return right != other.directives.end() ? std::min(left->line, right->line) : left->line;
    if (right != other.directives.end())
        return right->line;
    return other.problem && !one.problem ? other.problem->line : 0;
}

} // namespace

std::string language_check(SourceFiles& files, const IncludeGraph& graph) {
    const bool is_cpp = graph.language() == Language::cpp;
    for (const FileId file : graph.files()) {
        const std::string_view text = files.text(file);
        // A single file that includes nothing reaches the driver as it is.
        if (!may_depend_on_language(text) || (graph.files().size() == 1 && !contains(text, "include")))
            continue;
        const std::size_t line =
            first_difference(scan_directives(text, graph.language()),
                             scan_directives(text, is_cpp ? Language::c : Language::cpp));
        if (line != 0)
            return cat(
                {is_cpp ? "#ifndef" : "#ifdef", " __cplusplus\n", line_mark(line, files.name(file)),
                 "#error clembed read this file as ", is_cpp ? "C++ for OpenCL" : "OpenCL C",
                 ", and a digit separator, raw string or trigraph gives it other directives from here on ",
                 "in this language: put the same -cl-std in OPTIONS\n#endif\n"});
    }
    return {};
}

} // namespace clembed::core
