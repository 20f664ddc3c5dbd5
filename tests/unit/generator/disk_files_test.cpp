#include "checkout.hpp"

#include "load/library_headers.hpp"

#include "core/format/stored_sources.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::test {
namespace {

std::string stored_names(const StoredProgram& program) {
    Strings names;
    for (const SourceTree::File& file : read_tree(program.sources.entries(), program.unit()).files)
        names.push_back(file.name);
    return join(names, " ");
}

std::string assembled(const StoredProgram& program) {
    return assemble(program.sources.entries(), program.unit(), program.unit().settings).text;
}

} // namespace

BOOST_AUTO_TEST_SUITE(disk)

BOOST_AUTO_TEST_CASE(names_are_relative_and_unique) {
    const Checkout checkout(
        {{"src/k/a.cl", u8"#include \"x.h\"\n#include <x.h>\n#include \"..\\\u00e9.h\"\n"},
         {"src/k/x.h", ""},
         {u8"src/\u00e9.h", ""},
         {"first/x.h", "#include_next <x.h>\n"},
         {"second/x.h", ""}});
    BOOST_CHECK_EQUAL(stored_names(checkout.store("src/k/a.cl")), u8"k/a.cl k/x.h x.h \u00e9.h second/x.h");
}

BOOST_AUTO_TEST_CASE(the_stored_files_flatten_as_those_on_disk) {
    const Checkout checkout(
        {{"src/a.cl", "#if __has_include(<big.h>)\n#include H\n#include <no.h>\n#endif\n"},
         {"first/big.h", "never included"},
         {"first/empty.h", ""},
         {"second/x.h", "#include <empty.h>\nbody"}});
    DiskFiles files = checkout.files();
    const std::string text =
        flatten(files, {files.open(checkout.path("src/a.cl"))}, settings_of("-DH=<x.h>")).text;
    const StoredProgram program = checkout.store("src/a.cl", "-DH=<x.h>");
    BOOST_CHECK_EQUAL(assembled(program), text);
    BOOST_TEST(mentions(text, "body"));
    BOOST_TEST(!contains(program.sources.bytes(), "never included"));
}

BOOST_AUTO_TEST_CASE(a_file_is_one_file_by_any_path) {
    const Checkout checkout({{"src/a.cl", "#include \"x.h\"\n#include \"../src/x.h\"\n#include \"link.h\"\n"},
                             {"src/x.h", "#pragma once\nbody\n"}});
    fs::create_symlink("x.h", checkout.path("src/link.h"));
    BOOST_CHECK_EQUAL(occurrences(assembled(checkout.store("src/a.cl")), "body"), 1U);
}

BOOST_AUTO_TEST_CASE(a_link_finds_its_includes_in_its_own_folder) {
    const Checkout checkout({{"src/a.cl", "#include \"x/ops.h\"\n#include \"y/ops.h\"\n"},
                             {"src/ops.h", "#include \"layout.h\"\n"},
                             {"src/x/layout.h", "of_x\n"},
                             {"src/y/layout.h", "of_y\n"}});
    for (const char* link : {"src/x/ops.h", "src/y/ops.h"})
        fs::create_symlink("../ops.h", checkout.path(link));
    const std::string text = assembled(checkout.store("src/a.cl"));
    BOOST_TEST((occurrences(text, "of_x") == 1U && occurrences(text, "of_y") == 1U));
}

BOOST_AUTO_TEST_CASE(run_time_text_tells_equal_headers_apart_by_what_they_include) {
    const Checkout checkout({{"src/a.cl", "#include \"x/ops.h\"\n#include \"y/ops.h\"\n"},
                             {"src/x/ops.h", "#include \"layout.h\"\n"},
                             {"src/y/ops.h", "#include \"layout.h\"\n"},
                             {"src/x/layout.h", "of_x\n"},
                             {"src/y/layout.h", "of_y\n"}});
    const StoredProgram library = checkout.store("src/a.cl");
    LibraryHeaders headers("");
    for (int copy = 0; copy < 2; ++copy)
        headers.add(library.sources.entries(), library.unit());
    const FileId ops = headers.find(LibraryHeaders::root, "\"y/ops.h\"").value();
    BOOST_CHECK_EQUAL(headers.text(headers.find(ops, "\"layout.h\"").value()), "of_y\n");
}

BOOST_AUTO_TEST_CASE(the_code_follows_the_text_and_not_its_place) {
    const auto code = [](const std::string& folder, const std::string& header) {
        const Checkout checkout({{folder + "a.cl", "#include \"x.h\"\n"}, {folder + "x.h", header}});
        return to_string(checkout.store(folder + "a.cl").unit().code);
    };
    BOOST_CHECK_EQUAL(code("src/", "x\n"), code("src/moved/", "\xEF\xBB\xBFx\r\n"));
    BOOST_CHECK_NE(code("src/", "x\n"), code("src/", "y\n"));
    BOOST_CHECK_NE(code("src/", "__FILE__\n"), code("src/moved/", "__FILE__\n"));
}

BOOST_AUTO_TEST_CASE(a_header_is_told_apart_by_where_its_search_goes_on) {
    const Checkout checkout({{"src/a.cl", "#include \"../first/x.h\"\n"},
                             {"first/x.h", "wrapper\n#include_next <x.h>\n"},
                             {"second/x.h", "wrapped\n"}});
    const std::string text = assembled(checkout.store("src/a.cl"));
    BOOST_TEST((occurrences(text, "wrapper") == 2U && occurrences(text, "wrapped") == 1U));
}

BOOST_AUTO_TEST_CASE(a_build_depends_on_each_path_to_a_file_and_on_the_folder_of_a_link) {
    const Checkout checkout(
        {{"src/a.cl", "#include <v1/o.h>\n#include <o.h>\n"}, {"first/v1/o.h", "#pragma once\n"}});
    fs::create_symlink("v1/o.h", checkout.path("first/o.h"));
    DiskFiles files = checkout.files();
    flatten(files, {files.open(checkout.path("src/a.cl"))}, {});
    BOOST_TEST((files.inputs().paths() == Paths{checkout.path("first/o.h"), checkout.path("first/v1/o.h"),
                                                checkout.path("src/a.cl"), checkout.path("first")}));
}

BOOST_AUTO_TEST_CASE(a_forced_header_is_embedded_if_it_is_found) {
    const Checkout checkout({{"src/a.cl", "body"}, {"first/x.h", "forced"}});
    const StoredProgram program = checkout.store("src/a.cl", "-include x.h -include no.h");
    const std::string text = assembled(program);
    BOOST_CHECK_LT(text.find("forced"), text.find("body"));
    BOOST_CHECK_EQUAL(compile_options(program.unit().settings), "-include no.h");
}

BOOST_AUTO_TEST_CASE(a_header_in_another_letter_case_is_named) {
    const Checkout checkout({{"src/a.cl", "#include \"sub/defs.h\"\n"}, {"first/Sub/Defs.h", ""}});
    BOOST_TEST(mentions(error_of([&] { checkout.store("src/a.cl"); }),
                        "a.cl:1:1: error: \"sub/defs.h\" not found: write Sub/Defs.h"));
}

BOOST_AUTO_TEST_CASE(merged_recipes_give_each_unit_its_own_text) {
    const Checkout checkout({{"src/a.cl", "#include \"b.cl\"\na\n"}, {"src/b.cl", "b\n"}});
    const StoredProgram programs[] = {checkout.store("src/a.cl"), checkout.store("src/b.cl")};
    ContainerBuilder shipped(best_codec);
    for (const StoredProgram& program : programs)
        ship_unit(program.sources.entries(), program.unit(), shipped);
    const ContainerBuilder merged = with_recipes_merged(shipped.entries(), best_codec);
    BOOST_CHECK_EQUAL(merged.entries().size(), shipped.entries().size() - 1);
    for (const StoredProgram& program : programs)
        BOOST_CHECK_EQUAL(assemble(merged.entries(), program.unit(), {}).text, assembled(program));
}

BOOST_AUTO_TEST_CASE(a_file_that_cannot_be_read_is_named) {
    const Checkout checkout({{"src/a.cl", "#include \"x.h\"\n"}, {"src/x.h", std::string("ab\0c", 4)}});
    BOOST_TEST(mentions(error_of([&] { checkout.store("src/a.cl"); }), "src/x.h cannot be read as source"));
    BOOST_TEST(mentions(error_of([&] { checkout.store("src/no.cl"); }), "src/no.cl is missing"));
    BOOST_TEST(mentions(error_of([&] { checkout.store("src"); }), "is not a file"));
}

BOOST_AUTO_TEST_CASE(a_log_gets_paths_that_an_editor_can_open) {
    const Checkout checkout({{"src/k/a.cl", ""}});
    DiskFiles files = checkout.files();
    files.open(checkout.path("src/k/a.cl"));
    BOOST_CHECK_EQUAL(files.with_full_paths("k/a.cl:1:2: error: e\n  k/a.cl:\n"),
                      checkout.path("src/k/a.cl").string() + ":1:2: error: e\n  k/a.cl:\n");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
