// Each case states the tokens that it expects. Clang must give them for the files and for the flattened text.
#include "clang.hpp"

namespace clembed::test {
namespace {

void expect_tokens(const Project& project, std::string_view tokens, std::string_view device = "") {
    Clang clang;
    clang.add_original(project);
    clang.add_text(project.flattened().text);
    const Clang::Result result = clang.run(device);
    BOOST_CHECK_EQUAL(result.errors, "");
    BOOST_CHECK_EQUAL(result.outputs[0], tokens);
    BOOST_CHECK_EQUAL(result.outputs[1], tokens);
}

Clang::Result preprocess_flattened(const Project& project, std::string_view device) {
    Clang clang;
    clang.add_text(project.flattened().text);
    return clang.run(device);
}

std::string guarded(std::string_view guard, std::string_view body) {
    return cat({"#ifndef ", guard, "\n#define ", guard, "\n", body, "#endif\n"});
}

} // namespace

BOOST_AUTO_TEST_SUITE(includes, *boost::unit_test::label("clang"))

BOOST_AUTO_TEST_CASE(quoted_names_search_the_includers_folder_first_and_angled_names_never) {
    expect_tokens({{{"src/a.cl", "#include \"x.h\"\n#include <x.h>\n#include \"sub/y.h\"\n"},
                    {"src/x.h", "own\n"},
                    {"src/sub/y.h", "#include \"x.h\"\n#include \"../x.h\"\n#include \"z.h\"\n"},
                    {"src/sub/x.h", "sub\n"},
                    {"first/x.h", "first\n#include_next <x.h>\n"},
                    {"second/x.h", "second\n"},
                    {"second/z.h", "z\n"}}},
                  "own first second sub own z");
}

BOOST_AUTO_TEST_CASE(a_header_first_met_in_an_inactive_branch_is_read_later) {
    for (const std::string& header : {guarded("X_H", "x\n"), std::string("#pragma once\nx\n")}) {
        const Project project{
            {{"a.cl", "#ifdef GPU\n#include \"x.h\"\n#endif\nmiddle\n#include \"x.h\"\n#include \"x.h\"\n"},
             {"x.h", header}}};
        expect_tokens(project, "middle x");
        expect_tokens(project, "x middle", "-DGPU");
    }
}

BOOST_AUTO_TEST_CASE(a_repeated_condition_can_come_out_otherwise) {
    const auto expect_one_x = [](const char* outer, const char* between, const char* inner) {
        const std::string text = cat({outer, "\n", between, "\n", inner,
                                      "\n#include \"x.h\"\n#endif\nmiddle\n#include \"x.h\"\n#endif\n"});
        expect_tokens({{{"a.cl", text}, {"x.h", guarded("X_H", "x\n")}}, "-DONE=1 -DALIAS=ONE"}, "middle x");
    };
    expect_one_x("#if ONE", "#undef ONE", "#if ONE");
    expect_one_x("#if ALIAS", "#undef ONE", "#if ALIAS");
    expect_one_x("#ifndef A", "#define A", "#ifndef A");
    expect_one_x("#ifdef A", "#else", "#ifdef A");
    expect_one_x("#if __LINE__ == 1", "", "#if __LINE__ == 1");
}

BOOST_AUTO_TEST_CASE(two_copies_of_a_header_share_their_guard_but_not_their_pragma_once) {
    const std::string root = "#include \"x.h\"\n#include <x.h>\n#include <x.h>\n";
    const std::string both = guarded("X_H", "#pragma once\nx\n");
    expect_tokens({{{"a.cl", root}, {"x.h", both}, {"first/x.h", both}}}, "x");
    expect_tokens({{{"a.cl", root}, {"x.h", "#pragma once\nx\n"}, {"first/x.h", "#pragma once\ny\n"}}},
                  "x y");
}

BOOST_AUTO_TEST_CASE(a_guard_can_be_undefined_or_given_as_a_setting) {
    const NamedText header{"x.h", guarded("X_H", "x\n")};
    expect_tokens({{{"a.cl", "#include \"x.h\"\n#undef X_H\n#include \"x.h\"\n#include \"x.h\"\n"}, header}},
                  "x x");
    expect_tokens({{{"a.cl", "#include \"x.h\"\n#include \"x.h\"\na\n"}, header}, "-DX_H"}, "a");
}

BOOST_AUTO_TEST_CASE(guarded_cycles_end) {
    expect_tokens({{{"a.cl", "#include \"x.h\"\n#include \"y.h\"\n"},
                    {"x.h", guarded("X_H", "#include \"y.h\"\nx\n")},
                    {"y.h", "#pragma once\n#include \"x.h\"\n#include \"y.h\"\ny\n"}}},
                  "y x");
}

BOOST_AUTO_TEST_CASE(a_file_can_include_itself_once_for_each_type) {
    std::string text = "#ifndef T\n";
    for (const char* type : {"char", "short", "int", "long", "half", "float"})
        text +=
            cat({"#define T ", type, "\n#include ", *type == 'f' ? "__FILE__" : "\"a.cl\"", "\n#undef T\n"});
    const Project project{{{"a.cl", text + "#else\nT body\n#endif\n"}}};
    expect_tokens(project, "char body short body int body long body half body float body");
    BOOST_CHECK_EQUAL(occurrences(project.flattened().text, "body"), 7U);
}

BOOST_AUTO_TEST_CASE(a_header_shared_with_the_host_may_name_the_hosts_headers) {
    const NamedText root{"a.cl", "#include \"x.h\"\n"};
    const std::string_view device = "-D__OPENCL_VERSION__=120";
    expect_tokens({{root, {"x.h", "#ifdef __cplusplus\n#include <vector>\n#else\ndevice\n#endif\n"}}},
                  "device");
    expect_tokens({{root, {"x.h", guarded("__OPENCL_VERSION__", "#include <math.h>\n")}}}, "", device);
}

BOOST_AUTO_TEST_CASE(comments_and_strings_include_nothing) {
    expect_tokens({{{"a.cl", "// #include \"no.h\" \\\n#include \"no.h\"\n/*\n#include \"no.h\"\n*/\n"
                             "\"\\\n#include <no.h>\" \"/*\"\n#include \"x.h\" /*\n*/\n\"*/\""},
                    {"x.h", "x"}}},
                  R"("#include <no.h>" "/*" x "*/")");
}

BOOST_AUTO_TEST_CASE(a_directive_can_be_continued_or_respelt) {
    expect_tokens({{{"a.cl", "#inc\\\nlude \\ \n \"x\\\n.h\"\n/**/ # /**/ include/**/<a//b.h>\n"
                             "%:include \"x.h\"\n?\?=include ?\?/\n\"x.h\"\n__LINE__\n"},
                    {"x.h", "x\n"},
                    {"first/a/b.h", "b\n"}}},
                  "x b x x 9");
}

BOOST_AUTO_TEST_CASE(a_last_line_never_takes_the_next_files_first) {
    for (const char* last : {"", "// comment", "// comment \\\n", "#define X \\\n", "#if 1\n#endif \\\n"}) {
        expect_tokens({{{"a.cl", "#include \"x.h\"\na __LINE__\n"}, {"x.h", last}}}, "a 2");
        expect_tokens({{{"a.cl", last}, {"b.cl", "b __LINE__"}}, "", 2}, "b 1");
    }
    expect_tokens(
        {{{"a.cl", "#include \"x.h\"\n#include H\n"}, {"x.h", "#define H \"y.h\" \\\n"}, {"y.h", "y"}}}, "y");
}

BOOST_AUTO_TEST_CASE(lines_and_names_are_the_users) {
    const Project project{
        {{"src/a.cl", "#if GPU\n#include \"x.h\"\n#elif 1\n__LINE__\n#endif\n__FILE__ __LINE__\n"
                      "#line 70 \"made.cl\"\n#include \"x.h\"\n__FILE__ __LINE__\n"},
         {"src/x.h", "\n__FILE__ __LINE__\n"}}};
    expect_tokens(project, R"(4 "src/a.cl" 6 "src/x.h" 2 "made.cl" 71)");
    expect_tokens(project, R"("src/x.h" 2 "src/a.cl" 6 "src/x.h" 2 "made.cl" 71)", "-DGPU");
}

BOOST_AUTO_TEST_CASE(a_conditional_can_span_joined_files) {
    const Project project{{{"a.cl", "#ifdef GPU\na\n"}, {"b.cl", "b\n#endif\n__FILE__ __LINE__\n"}}, "", 2};
    BOOST_CHECK_EQUAL(preprocess_flattened(project, "").outputs[0], "\"b.cl\" 3");
}

BOOST_AUTO_TEST_CASE(computed_includes_as_hashcat_writes_them) {
    expect_tokens(
        {{{"a.cl", "#include M2S(INCLUDE_PATH/inc_types.h)\n"
                   "#define COMPARE M2S(INCLUDE_PATH/inc_comp.cl)\n#include COMPARE\n#include COMPARE\n"},
          {"inc_types.h", "types\n"},
          {"inc_comp.cl", "compare\n"}},
         "-DINCLUDE_PATH=. -DXM2S(x)=#x -DM2S(x)=XM2S(x)"},
        "types compare compare");
}

BOOST_AUTO_TEST_CASE(the_device_can_choose_a_computed_include) {
    const Project project{
        {{"a.cl", "#include \"pick.h\"\n#include IMPL\n"},
         {"pick.h", "#ifdef GPU\n#define IMPL \"gpu.h\"\n#else\n#define IMPL <cpu.h>\n#endif\n"},
         {"gpu.h", "gpu\n"},
         {"first/cpu.h", "cpu\n"}}};
    expect_tokens(project, "cpu");
    expect_tokens(project, "gpu", "-DGPU");
}

BOOST_AUTO_TEST_CASE(has_include_is_answered_from_the_files) {
    expect_tokens(
        {{{"a.cl", "#if defined(__has_include) && __has_include(\"x.h\") && !__has_include(<x.h>)\n"
                   "one\n#endif\n#define HAS_Y __has_include(Y)\n#define Y \"y.h\"\n"
                   "#if !HAS_Y\ntwo\n#endif\n#undef Y\n#define Y \"x.h\"\n#if HAS_Y\nthree\n#endif\n"},
          {"x.h", ""}}},
        "one two three");
}

BOOST_AUTO_TEST_CASE(has_include_is_answered_through_macros_and_from_the_file_that_asks) {
    const std::string ask = "#if HAS(<x.h>) && !HAS(\"no.h\") && N > 1\nyes\n#endif\n";
    for (const std::string define : {"#define HAS __has_include\n", "#define HAS(x) __has_include(x)\n",
                                     "#ifdef __has_include\n#define HAS(...) "
                                     "__has_include(__VA_ARGS__)\n#else\n#define HAS(x) 0\n#endif\n",
                                     "#define CAT(a, b) a##b\n#define HAS CAT(__has_, include)\n"}) {
        const Project project{{{"a.cl", define + ask}, {"first/x.h", ""}}, "-DN=2"};
        expect_tokens(project, "yes");
        BOOST_TEST(!contains(project.flattened().include_macros, "N"));
    }
    expect_tokens({{{"src/a.cl", "#include <ask.h>\n#if HAS_Y\nyes\n#endif\n"},
                    {"src/y.h", ""},
                    {"first/ask.h", "#define HAS_Y __has_include(\"y.h\")\n"}}},
                  "yes");
}

BOOST_AUTO_TEST_CASE(a_message_opens_a_comment_only_where_it_is_skipped) {
    const auto including = [](const std::string& header) {
        return Project{
            {{"a.cl", "#ifdef GPU\n#include \"x.h\"\n#endif\nend /* */\n"}, {"x.h", header}, {"y.h", "y\n"}}};
    };
    const Project read = including("#warning src/*.in\n#include \"y.h\"\n");
    expect_tokens(read, "y end", "-DGPU");
    expect_tokens(read, "end");
    for (const std::string condition : {"#if 0", "#ifdef NEVER"})
        expect_tokens(including(condition + "\n#error a /*\n#endif\n*/\n#endif\nx\n"), "x end", "-DGPU");
    const Project both = including("#if A\n#warning /*\n#endif\n#if B\n/* */\n#endif\n");
    BOOST_TEST(mentions(preprocess_flattened(both, "-DGPU").errors,
                        "x.h:2:2: error: where this message is skipped"));
}

BOOST_AUTO_TEST_CASE(the_language_decides_what_is_a_directive) {
    const Project project{
        {{"a.cl", "1'000 // don't glob src/*\n#include \"x.h\"\nR\"(\n#include <no.h>\n)\" /* */\n"},
         {"x.h", "x\n"}},
        "-cl-std=CLC++"};
    expect_tokens(project, "1'000 x R\"( #include <no.h> )\"", "-x clcpp");
    BOOST_TEST(
        mentions(preprocess_flattened(project, "").errors, "a.cl:2:2: error: clembed read this file as C++"));
}

BOOST_AUTO_TEST_CASE(a_line_directive_of_macros_is_kept_or_refused) {
    const std::string start = "#define START 50\n#line START\n__LINE__\n";
    expect_tokens({{{"a.cl", "#include \"x.h\"\n" + start}, {"x.h", ""}}}, "50");
    const Project project{{{"a.cl", start + "#include \"x.h\"\n__LINE__\n"}, {"x.h", ""}}};
    BOOST_TEST(
        mentions(preprocess_flattened(project, "").errors, "a.cl:2:2: error: clembed cannot keep __LINE__"));
}

BOOST_AUTO_TEST_CASE(a_file_may_start_with_a_macro_that_is_given_the_word_kernel) {
    const std::string entry = "#define ENTRY(q, n) q void n() {}\n";
    expect_tokens({{{"a.cl", entry + "ENTRY(kernel, k)\n"}}}, "kernel void k() {}");
    expect_tokens({{{"a.cl", "#include \"x.h\"\nENTRY(kernel, k)\n"}, {"x.h", entry}}}, "kernel void k() {}");
    expect_tokens({{{"a.cl", "#if 0\nOLD(kernel)\n#endif\na\n"}}}, "a");
    expect_tokens({{{"a.cl", "#define SECOND(a, b) b\nstatic constant int n = SECOND(kernel, 2);\n"}}},
                  "static constant int n = 2;");
    expect_tokens(
        {{{"a.cl", "STRINGIFY(\nkernel void k() { f(1, 2); }\n)\n"}}, "-DSTRINGIFY(...)=__VA_ARGS__"},
        "kernel void k() { f(1, 2); }");
}

BOOST_AUTO_TEST_CASE(a_missing_header_fails_only_the_devices_that_take_its_branch) {
    const Project project{
        {{"a.cl", "#include \"x.h\"\na\n"}, {"x.h", "\n#ifdef GPU\n#include \"no.h\"\n#endif\n"}}};
    expect_tokens(project, "a");
    BOOST_TEST(mentions(preprocess_flattened(project, "-DGPU").errors, "x.h:3:2: error: \"no.h\" not found"));
}

BOOST_AUTO_TEST_CASE(a_guard_that_the_driver_defines_is_never_silent) {
    const Project project{{{"a.cl", "#include \"x.h\"\n#include \"y.h\"\n"},
                           {"x.h", guarded("X_H", "#include \"y.h\"\n")},
                           {"y.h", guarded("Y_H", "y\n")}}};
    BOOST_TEST(
        mentions(preprocess_flattened(project, "-DX_H").errors, "does the driver define an include guard"));
}

BOOST_AUTO_TEST_CASE(definitions_keep_spaces_quotes_commas_braces_and_hashes) {
    expect_tokens({{{"a.cl", "A B F(1) E N"}}, R"("-DA={1, 2}" "-DB=\"x # y\"" -DF(x)=#x -DE= -DN)"},
                  R"({1, 2} "x # y" "1" 1)");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
