#include "checkout.hpp"

#include "emit/byte_literal.hpp"
#include "emit/cpp_files.hpp"
#include "emit/depfile.hpp"
#include "support/dice.hpp"
#include "system/process.hpp"

namespace clembed::test {
namespace {

// Each byte before each character that could lengthen its escape, trigraphs, noise, and long runs.
std::string awkward_bytes() {
    std::string bytes = "?\?/?\?=?\?'";
    for (int byte = 0; byte < 256; ++byte)
        for (const char next : {'0', '7', '9', 'f', '"', '\\', '?'})
            bytes += {static_cast<char>(byte), next};
    Dice dice(1);
    while (bytes.size() < 70000)
        bytes += static_cast<char>(dice.below(256));
    return bytes + std::string(9000, '\0') + std::string(9000, '\xFF') + '\0' + "end";
}

} // namespace

BOOST_AUTO_TEST_SUITE(emitting)

BOOST_AUTO_TEST_CASE(every_byte_survives_a_strict_compiler) {
    const std::string bytes = awkward_bytes();
    const Checkout folder(
        {{"bytes.cpp", cat({"#include <stdio.h>\n", define_bytes("bytes", bytes),
                            "int main() { fwrite(&bytes, 1, sizeof bytes, stdout); }\n"})}});
    const Outcome built = run({CLEMBED_TEST_CXX,
                               split("-std=c++17 -trigraphs -Wall -Wextra -Wpedantic -Woverlength-strings "
                                     "-Werror bytes.cpp -o bytes",
                                     ' '),
                               {},
                               folder.path("")});
    BOOST_REQUIRE_MESSAGE(built.succeeded(), built.output);
    BOOST_TEST((run({folder.path("bytes"), {}}).output == bytes));
}

BOOST_AUTO_TEST_CASE(no_line_nears_the_limit_of_msvc) {
    for (const std::string& line : split(define_bytes("bytes", awkward_bytes()), '\n'))
        BOOST_CHECK_LT(line.size(), 16380U);
}

// MSVC gives what is constexpr internal linkage, which contradicts the header's `extern`.
BOOST_AUTO_TEST_CASE(what_is_extern_is_not_constexpr_and_yet_constant) {
    ProgramInfo program;
    program.scope = "k";
    program.name = "a";
    program.units.emplace_back();
    const std::string code =
        cat({bundle_source(program, {"a.cl"}, "blobs"), sources_source("k", "sources"),
             texts_source("k", "texts", {{Digest(), "blobs"}}), catalog_source({"k", {"a"}, {"texts"}})});
    BOOST_TEST(!contains(replace_all(code, "static constexpr", ""), "constexpr"));

    const Checkout folder({{"all.cpp", code}});
    const Outcome assembly =
        run({CLEMBED_TEST_CXX,
             {"-std=c++17", "-O0", "-I", CLEMBED_TEST_HEADERS, "-S", "all.cpp", "-o", "-"},
             {},
             folder.path("")});
    BOOST_REQUIRE_MESSAGE(assembly.succeeded(), assembly.output);
    BOOST_TEST(contains(assembly.output, "k_catalog"));
    BOOST_TEST(!contains(assembly.output, "_GLOBAL__sub_I"));
}

BOOST_AUTO_TEST_CASE(a_depfile_is_escaped_for_make) {
    BOOST_CHECK_EQUAL(depfile_text("/my build/a.cpp", {"/a#1.cl", "/$x/b.h"}),
                      "/my\\ build/a.cpp: \\\n  /a\\#1.cl \\\n  /$$x/b.h\n");
}

BOOST_AUTO_TEST_CASE(only_identifiers_reach_generated_code) {
    BOOST_CHECK_EQUAL(error_of([] { check_names({"a::b", {"c"}}); }), "");
    for (const char* scope : {"", "a:b", "::a", "a::", "1a", "a b"})
        BOOST_TEST(mentions(error_of([&] { check_names({scope, {}}); }), "is not a C++ namespace"));
    for (const char* name : {"", "a-b", "catalog"})
        BOOST_TEST(mentions(error_of([&] { check_names({"a", {name}}); }), "cannot be the C++ name"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
