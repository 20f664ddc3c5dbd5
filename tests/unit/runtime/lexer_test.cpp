#include "unit/project.hpp"

#include "core/includes/guards.hpp"

namespace clembed::test {
namespace {

std::string lexed(std::string_view text) {
    Strings words;
    for (const Token& token : tokenize(text))
        words.push_back(token.text);
    return join(words, "|");
}

std::string directives_of(std::string_view text) {
    Strings words;
    for (const Directive& directive : scan_directives(text).directives)
        words.push_back(
            cat({directive.keyword, "@", decimal(directive.line), "-", decimal(directive.next_line)}));
    return join(words, " ");
}

std::string file_guard(const std::string& text) {
    MemoryFiles files({{"x.h", text}});
    const Settings settings;
    IncludeGraph graph(files, {0}, settings);
    const Guards guards(graph);
    return guards.of_file(0) != nullptr ? guards.of_file(0)->macro : "";
}

} // namespace

BOOST_AUTO_TEST_SUITE(scanning)

BOOST_AUTO_TEST_CASE(tokens_are_those_of_a_preprocessor) {
    BOOST_CHECK_EQUAL(lexed("a$1 0x1p-3f 1e+5 .5 1+2"), "a$1|0x1p-3f|1e+5|.5|1|+|2");
    BOOST_CHECK_EQUAL(lexed(R"("a\"b" '\'' "\\" x)"), R"("a\"b"|'\''|"\\"|x)");
    BOOST_CHECK_EQUAL(lexed("a/**/b/*/ c */d // e\nf"), "a|b|d|f");
    BOOST_CHECK_EQUAL(lexed("# ## %: %:%: ?\?= ?\?=?\?="), "#|##|#|##|#|##");
    BOOST_CHECK_EQUAL(lexed(std::string_view("a\0b", 3)), "a|b");
}

BOOST_AUTO_TEST_CASE(a_continued_line_can_split_anything) {
    BOOST_CHECK_EQUAL(lexed("a\\\nb c\\ \t\nd e?\?/\nf"), "ab|cd|ef");
    BOOST_CHECK_EQUAL(lexed("/\\\n* x *\\\n/ y /\\\n/ z \\\n z\nw"), "y|w");
}

BOOST_AUTO_TEST_CASE(an_open_quote_ends_with_its_line) {
    BOOST_CHECK_EQUAL(lexed("it's /*\nnext"), "it|'s /*|next");
    BOOST_CHECK_EQUAL(directives_of("#error it's /*\n#define A\n"), "error@1-2 define@2-3");
}

BOOST_AUTO_TEST_CASE(a_directive_starts_a_line_and_ends_after_its_comments) {
    BOOST_CHECK_EQUAL(directives_of("x # if\n/*\n*/ #define A /*\n*/ \\\n1\ny /*\n*/ #else\n#\n"),
                      "define@3-6 @8-9");
}

BOOST_AUTO_TEST_CASE(a_file_guard_encloses_every_token) {
    for (const char* text :
         {"// c\n#ifndef G\n#define G\nx\n#endif /* G */\n\n", "#if !defined G\n#define G 1\n#endif",
          "#pragma once\n#if !defined(G)\n#define G\n#if A\n#else\n#endif\n#endif\n",
          "#if !G\n#define G 1\n#endif\n", "#if G == 0\n#define G 1\n#endif\n",
          "#ifdef G\n#else\n#define G\n#endif\n", "#if !(defined(G))\n#define G\n#else\n#endif\n",
          "#if defined(G) == 0\n#define G\n#endif\n"})
        BOOST_CHECK_EQUAL(file_guard(text), "G");
    for (const char* text : {"x\n#ifndef G\n#define G\n#endif\n", "#ifndef G\n#define G\n#endif\n#undef G\n",
                             "#ifndef G\n#define H\n#endif\n", "#ifndef G\n#define G\n#else\nx\n#endif\n",
                             "#ifdef G\n#define G\n#endif\n", "#if !defined(G) || A\n#define G\n#endif\n",
                             "#if !G\n#define G\n#endif\n", "#ifndef G\n#if A\n#define G\n#endif\n#endif\n"})
        BOOST_CHECK_MESSAGE(file_guard(text).empty(), text);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
