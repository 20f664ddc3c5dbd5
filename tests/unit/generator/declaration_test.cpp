// What users write: the values of keywords.
#include "checkout.hpp"

#include "programs/declaration.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_SUITE(declarations)

BOOST_AUTO_TEST_CASE(a_list_keeps_the_semicolons_of_its_values) {
    BOOST_CHECK_EQUAL(join(split_list(R"( A=1;;B={x; y;};C=";";D=a\;b;E='(';F="\";";G=f(;))"), "|"),
                      R"(A=1|B={x; y;}|C=";"|D=a;b|E='('|F="\";"|G=f(;))");
}

BOOST_AUTO_TEST_CASE(a_value_of_options_can_be_one_argument_or_several) {
    const auto arguments = [](const std::string& value) { return join(option_arguments({value}), "|"); };
    BOOST_CHECK_EQUAL(arguments("-DA=1 -DB=2;-w"), "-DA=1|-DB=2|-w");
    BOOST_CHECK_EQUAL(arguments("-I\"my kernels\""), "-Imy kernels");
    for (const char* one : {"-I/my kernels", "-I/a -b/c", "-DA=(b -c)", "-DA=b -1", "-DS=\"a -b\"", "-D A"})
        BOOST_CHECK_EQUAL(arguments(one), one);
    BOOST_CHECK_EQUAL(arguments("-I/a -cl-mad-enable"), "-I/a|-cl-mad-enable");
    BOOST_CHECK_EQUAL(arguments("-s \"p q/a.cl\";-DV=a\\ b"), "-s|p q/a.cl|-DV=a b");
}

BOOST_AUTO_TEST_CASE(a_local_size_has_three_sides) {
    BOOST_CHECK_EQUAL(parse_local_size("64"), "64x1x1");
    BOOST_CHECK_EQUAL(parse_local_size("16x8x2"), "16x8x2");
    for (const char* text : {"", "0", "8x", "x8", "8xx8", "8,8", "-8", "08", "1x1x1x1", "99999999999"})
        BOOST_TEST(mentions(error_of([&] { parse_local_size(text); }), "is not a work-group size"));
}

BOOST_AUTO_TEST_CASE(a_for_clause_must_be_able_to_apply) {
    BOOST_CHECK_EQUAL(join(to_arguments(parse_for_clause("gpu", {"-w -DN"}).settings), "|"), "-DN=1|-w");
    BOOST_TEST(mentions(error_of([] { parse_for_clause("spirv", {"-w"}); }), "would match no device"));
    BOOST_TEST(mentions(error_of([] { parse_for_clause("nvidia", {"-w"}); }), "is not a selector"));
    BOOST_TEST(mentions(error_of([] { parse_for_clause("gpu", {"-Ix"}); }), "Use INCLUDE_DIRECTORIES"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
