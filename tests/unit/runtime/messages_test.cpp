#include "unit/project.hpp"

#include "core/text/build_log.hpp"
#include "core/text/undefined_functions.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_SUITE(messages)

BOOST_AUTO_TEST_CASE(a_log_that_ignores_line_marks_is_mapped) {
    const Project project{{{"a.cl", "#if 0\n#include \"x.h\"\n#endif\nfirst\n#include \"x.h\"\nlast\n"},
                           {"b.cl", "\n\njoined"},
                           {"x.h", "#pragma once\n\\\n\nnested\n"}},
                          "-DN=4",
                          2};
    const std::string text = project.flattened().text;
    const auto mapped = [&](std::string_view word) {
        const std::size_t line = 1 + occurrences(text.substr(0, text.rfind(word)), "\n");
        return map_log(cat({"input.cl:", decimal(line), ":7: error: e"}), text);
    };
    BOOST_CHECK_EQUAL(mapped("first"), "a.cl:4:7: error: e\n");
    BOOST_CHECK_EQUAL(mapped("nested"), "x.h:4:7: error: e\n");
    BOOST_CHECK_EQUAL(mapped("last"), "a.cl:6:7: error: e\n");
    BOOST_CHECK_EQUAL(mapped("joined"), "b.cl:3:7: error: e\n");
    BOOST_CHECK_EQUAL(mapped("N 4"), "<definitions>:1:7: error: e\n");
}

BOOST_AUTO_TEST_CASE(a_leading_severity_moves_behind_the_location) {
    BOOST_CHECK_EQUAL(
        map_log("error: my dir/a.cl:3:5: no: really\nwarning: a.cl:1:2 <Spelling=x.h:4:9>: odd\n", ""),
        "my dir/a.cl:3:5: error: no: really\na.cl:1:2: warning: odd\n");
}

BOOST_AUTO_TEST_CASE(other_lines_stay_as_they_are) {
    const std::string log = "a.cl:3:5: error: e\n  x = y; // at 12:05:30\n      ^\nerror: no place\n";
    BOOST_CHECK_EQUAL(map_log(log, ""), log);
    BOOST_CHECK_EQUAL(map_log(" \n", ""), "");
}

BOOST_AUTO_TEST_CASE(a_mark_holds_any_name) {
    BOOST_CHECK_EQUAL(line_mark(3, "a\"b\\c?\?/\xC3\xA9"), "#line 3 \"a_b_c__/\xC3\xA9\"\n");
    BOOST_CHECK_EQUAL(line_mark(1, "input.cl"), "#line 1 \"./input.cl\"\n");
}

BOOST_AUTO_TEST_CASE(a_failed_link_names_what_is_called_and_never_defined) {
    const Compilation program{
        "float a(float x);\nfloat b(float (*f)[2]) __attribute__((const));\nint unused(void);\n"
        "#define X c(\nkernel void k() { a(b(sin(1))); }",
        ""};
    const Compilation library{"__attribute__((overloadable)) float a(float x)\n{ return x; }", ""};
    BOOST_CHECK_EQUAL(undefined_functions_hint({program}), "; declared and called, but not defined: a, b");
    BOOST_CHECK_EQUAL(undefined_functions_hint({program, library}),
                      "; declared and called, but not defined: b");
    BOOST_CHECK_EQUAL(undefined_functions_hint({library}), "");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
