// The flattener's size, limits and errors. What its text means is in includes_test.cpp.
#include "unit/project.hpp"

#include "core/support/bytes.hpp"

namespace clembed::test {
namespace {

std::string failure_of(const Project& project, const FlattenLimits& limits = {}) {
    return error_of([&] { project.flattened(limits); });
}

// Both headers of each level include both of the next. In `shape`, @ is a header's name and % its includes.
std::vector<NamedText> diamond(std::size_t levels, std::string_view shape,
                               std::string_view include = "#include \"@\"\n") {
    const auto includes = [&](std::size_t level) {
        return level == levels ? ""
                               : replace_all(include, "@", "l" + decimal(level)) +
                                     replace_all(include, "@", "r" + decimal(level));
    };
    std::vector<NamedText> files{{"a.cl", includes(0)}};
    for (std::size_t level = 0; level < levels; ++level)
        for (const std::string& name : {"l" + decimal(level), "r" + decimal(level)})
            files.push_back({name, replace_all(replace_all(shape, "@", name), "%", includes(level + 1))});
    return files;
}

} // namespace

BOOST_AUTO_TEST_SUITE(flattening)

BOOST_AUTO_TEST_CASE(a_guarded_diamond_is_linear) {
    for (const char* shape :
         {"#ifndef @\n#define @\n%body\n#endif\n", "#ifndef _@_H\n%#define _@_H\nbody\n#endif\n",
          "#if !@\n#define @ 1\n%body\n#endif\n", "#ifdef @\n#else\n#define @\n%body\n#endif\n",
          "#ifndef @\n#define @\n%body\n#else\nagain\n#endif\n",
          "before\n#ifndef @\n#define @\n%body\n#endif\n", "_Pragma(\"once\")\n%body\n",
          "#pragma once\n%body\n", "#pragma once\n#ifndef @\n#define @\n%body\n#endif\n",
          "#ifndef @\n#define @\n#pragma once\n%body\n#endif\n"}) {
        for (const std::size_t levels : {30U, 60U}) {
            BOOST_TEST_INFO_SCOPE(shape << levels << " levels");
            MemoryFiles files(diamond(levels, shape));
            const std::string text = flatten(files, {0}, {}).text;
            const std::size_t headers = 2 * levels;
            BOOST_CHECK_EQUAL(occurrences(text, "body"), headers);
            BOOST_CHECK_LT(text.size(), 700 * headers);
        }
    }
}

BOOST_AUTO_TEST_CASE(so_is_one_that_is_guarded_where_it_is_included) {
    const std::pair<const char*, const char*> styles[] = {
        {"#ifndef @\n#include \"@\"\n#endif\n", "#ifndef @\n#define @\n%body\n#endif\n"},
        {"#ifndef @\n#include \"@\"\n#define @\n#endif\n", "#ifndef @\n#define @\n%body\n#endif\n"},
        {"#ifndef @\n#define @\n#include \"@\"\n#endif\n", "%body\n"},
        {"#ifndef @\n#include \"@\"\n#endif\n", "#define @\n%body\n"},
        {"#ifndef @\n#include \"@\"\n#endif\n", "#pragma once\n#define @\n%body\n"},
        {"#import \"@\"\n", "%body\n"}};
    for (const auto& [include, shape] : styles) {
        BOOST_TEST_INFO_SCOPE(include << shape);
        BOOST_CHECK_EQUAL(occurrences(Project{diamond(30, shape, include)}.flattened().text, "body"), 60U);
    }
}

BOOST_AUTO_TEST_CASE(a_load_can_switch_a_header_off) {
    MemoryFiles files(diamond(30, "#ifndef @\n#define @\n%body\n#endif\n"));
    const std::string text = follow_recipe(flatten(files, {0}, {}).recipe, files, settings_of("-Dl0"));
    // What l0 includes is there for r0 too.
    BOOST_CHECK_EQUAL(occurrences(text, "body"), 2 + 2 * 58U);
}

BOOST_AUTO_TEST_CASE(a_file_that_includes_itself_for_each_type_is_copied_once_for_each) {
    const auto copies = [](const std::string& value) {
        std::string text = "#if I == 0\n";
        for (int type = 1; type <= 6; ++type)
            text += cat({"#undef I\n#define I ", value, decimal(type), "\n#include \"a.cl\"\n"});
        return occurrences(
            Project{{{"a.cl", text + "#else\nbody\n#endif\n"}}}.flattened({200, 8, 256, 1000}).text, "body");
    };
    BOOST_CHECK_EQUAL(copies(""), 7U);
    // The values come from elsewhere, so it is followed only as deep as the limits allow.
    BOOST_CHECK_EQUAL(copies("TYPE_"), 1 + 6 + 36 + 216U);
}

BOOST_AUTO_TEST_CASE(a_damaged_recipe_is_refused) {
    MemoryFiles files(diamond(2, "#pragma once\n%"));
    const auto error = [&](const std::string& steps) {
        const std::string recipe = Writer().strings({""}).strings({std::string(2, '\0') + steps}).bytes();
        return error_of([&] { follow_recipe(recipe, files, {}); });
    };
    BOOST_TEST(mentions(error({"\0\0\1\x7F", 4}), "damaged: a field runs past the end"));
    BOOST_TEST(mentions(error("\2\1"), "damaged: a recipe names an item that it lacks"));
    BOOST_TEST(mentions(error("\x09"), "damaged: a recipe has a step"));
    BOOST_TEST(mentions(error({"\4\0", 2}), "the includes expand to more than"));
}

BOOST_AUTO_TEST_CASE(a_diamond_whose_headers_include_under_one_condition_is_linear) {
    for (const char* condition : {"#ifdef GPU", "#ifndef JOINED", "#if N > 2 && !defined(CPU)", "#ifdef @"}) {
        BOOST_TEST_INFO_SCOPE(condition);
        const Project project{
            diamond(30, cat({"#ifndef @\n#define @\n", condition, "\n%#endif\nbody\n#endif\n"})), "-DN=4"};
        BOOST_CHECK_LE(occurrences(project.flattened().text, "body"), 2 * 60U);
    }
}

BOOST_AUTO_TEST_CASE(an_unguarded_diamond_stops_at_a_limit) {
    BOOST_TEST(mentions(failure_of({diamond(30, "%")}, {200, 8, 256, 1000}), "or 1000 files"));
    const std::string large = "%" + std::string(10000, 'x');
    BOOST_TEST(mentions(failure_of({diamond(30, large)}, {200, 8, 1, 200000}), "more than 1 MiB"));
}

BOOST_AUTO_TEST_CASE(an_unguarded_cycle_is_named) {
    const Project cycle{
        {{"a.cl", "#include \"x.h\"\n"}, {"x.h", "#include \"y.h\"\n"}, {"y.h", "\n#include \"x.h\""}}};
    BOOST_TEST(mentions(failure_of(cycle), "y.h:2:1: error: \"x.h\" includes itself more than 8 deep"));
}

BOOST_AUTO_TEST_CASE(depth_is_limited) {
    const char* shape = "#pragma once\n%";
    BOOST_CHECK_EQUAL(failure_of({diamond(199, shape)}), "");
    BOOST_TEST(
        mentions(failure_of({diamond(200, shape)}), "l198:2:1: error: includes are nested more than 200"));
}

BOOST_AUTO_TEST_CASE(what_fails_on_every_device_fails_at_once) {
    const auto including = [](const std::string& header) {
        return failure_of({{{"a.cl", "#include \"x.h\"\n"}, {"x.h", header}}});
    };
    BOOST_TEST(mentions(including("#ifndef G\n#define G\n#include <no.h>\n#endif"),
                        "x.h:3:1: error: <no.h> not found"));
    BOOST_TEST(mentions(including("\n#include NO\n"), "x.h:2:1: error: this #include does not expand"));
    BOOST_TEST(mentions(including("#if A\n/*\n#endif\n"), "x.h:2:1: error: this /* comment is not closed"));
    BOOST_TEST(mentions(including("\n#if A\n\n"), "x.h:2:1: error: this conditional has no #endif"));
    BOOST_TEST(mentions(including("\n#else\n"), "x.h:2:1: error: this directive has no #if"));
    BOOST_TEST(mentions(failure_of({{{"a.cl", "/*"}, {"b.cl", "*/"}}, "", 2}), "a.cl:1:1: error: this /*"));
}

BOOST_AUTO_TEST_CASE(a_computed_include_cannot_run_away) {
    std::string doubling = "#define M0 x\n";
    std::string choices;
    std::string name;
    for (int i = 1; i < 40; ++i) {
        const std::string macro = "M" + decimal(i);
        doubling += cat({"#define ", macro, " M", decimal(i - 1), " M", decimal(i - 1), "\n"});
        choices += cat({"#define ", macro, " x\n"});
        name += " " + macro;
    }
    BOOST_TEST(mentions(Project{{{"a.cl", doubling + "#include M39"}}}.flattened().text,
                        "#line 41 \"a.cl\"\n#error this #include does not expand"));
    BOOST_TEST(
        mentions(failure_of({{{"a.cl", choices + "#include" + name}}}), "more than 1024 combinations"));
    BOOST_TEST(mentions(failure_of({{{"a.cl", "#include A"}}, "-DA=B -DB=A"}), "does not expand"));
}

BOOST_AUTO_TEST_CASE(the_names_behind_computed_includes_are_listed) {
    const Project project{{{"a.cl", "#include <x.h>\n#include S(N.h)\nOTHER"}, {"first/x.h", ""}},
                          "-DS(x)=Q(x) -DQ(x)=#x -DN=x -DOTHER"};
    BOOST_CHECK_EQUAL(join(project.flattened().include_macros, " "), "N Q S h x");
}

BOOST_AUTO_TEST_CASE(a_header_of_a_dead_branch_is_still_read_for_other_settings) {
    MemoryFiles files({{"a.cl", "#define A\n#ifndef A\n#include \"x.h\"\n#endif\n"}, {"x.h", "body"}});
    BOOST_CHECK_EQUAL(occurrences(flatten(files, {0}, {}).text, "body"), 0U);
    BOOST_CHECK_EQUAL(files.read.size(), 2U);
}

BOOST_AUTO_TEST_CASE(definitions_come_first_unless_the_driver_needs_them) {
    BOOST_CHECK_EQUAL(
        (Project{{{"a.cl", "x"}}, "-DN=4 -Dcl_khr_subgroups -DM_PI=3 -Dhalf=float -Dsin=cos -UB"}
             .flattened()
             .text),
        "#line 1 \"<definitions>\"\n#undef B\n#define N 4\n#undef half\n#define half float\n"
        "#ifndef sin\n#define sin cos\n#endif\n"
        "#line 1 \"a.cl\"\nx\n\n");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
