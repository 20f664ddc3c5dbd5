#include "core/format/recorded_builds.hpp"
#include "load/recorder.hpp"
#include "support/process.hpp"

#include <boost/test/unit_test.hpp>

namespace clembed::detail {
namespace {

std::string entry(std::string_view program) {
    return settings_entry("load", program, {}, {});
}

struct File {
    // Whether the recording lacked the entry.
    bool add(const std::string& wanted) const {
        return add_to_recordings({path.u8string()}, [&](const RecordingIndex& present) {
            return present.has(wanted) ? std::string() : wanted;
        });
    }

    testing::Scratch scratch;
    fs::path path = scratch.path / "record";
};

BOOST_FIXTURE_TEST_SUITE(recorder, File)

BOOST_AUTO_TEST_CASE(what_another_process_has_added_is_not_added_again) {
    BOOST_TEST(add(entry("a")));
    BOOST_TEST(!add(entry("a")));
    append_to_file(path, entry("b") + text_entry("x\nend\n"));
    BOOST_TEST(!add(entry("b")));
    BOOST_TEST(!add(text_entry("x\nend\n")));
    BOOST_TEST(read_file(path) == entry("a") + entry("b") + text_entry("x\nend\n"));
}

BOOST_AUTO_TEST_CASE(what_was_taken_out_of_the_file_is_added_again) {
    add(entry("a"));
    write_file(path, entry("b"));
    BOOST_TEST(add(entry("a")));
    fs::resize_file(path, entry("b").size());
    BOOST_TEST(add(entry("a")));
    fs::remove(path);
    BOOST_TEST(add(entry("a")));
    BOOST_TEST(read_file(path) == entry("a"));
}

BOOST_AUTO_TEST_CASE(an_entry_that_was_cut_short_does_not_count) {
    const std::string text = text_entry("x\ny");
    for (const std::string& whole : {entry("a"), text}) {
        for (std::size_t size = 1; size + 1 < whole.size(); ++size) {
            write_file(path, whole.substr(0, size));
            BOOST_TEST(add(whole));
            BOOST_TEST(!add(whole));
        }
    }
}

BOOST_AUTO_TEST_CASE(an_entry_that_is_quoted_in_a_text_does_not_count) {
    add(text_entry(entry("a")));
    BOOST_TEST(add(entry("a")));
}

BOOST_AUTO_TEST_CASE(a_file_that_has_become_something_else_is_left_alone) {
    add(entry("a"));
    write_file(path, "notes\n");
    BOOST_CHECK_THROW(add(entry("b")), Error);
    BOOST_TEST(read_file(path) == "notes\n");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace
} // namespace clembed::detail
