#include "fixture.hpp"

#include <map>

namespace testing {

BOOST_FIXTURE_TEST_SUITE(environment, Watched)

BOOST_AUTO_TEST_CASE(log_prints_the_explanation_and_nothing_is_printed_without_it) {
    clembed::Program program;
    const auto printed = [&] { return output_of(stderr, [&] { program = load(small::tiny); }); };
    BOOST_TEST(printed() == "");
    {
        const Variable off("CLEMBED_LOG", "0");
        BOOST_TEST(printed() == "");
    }
    const Variable on("CLEMBED_LOG", "1");
    const std::string log = printed();
    BOOST_TEST(log == "clembed: " + program.explain() + "\n");
    BOOST_TEST(
        says(output_of(stderr, [&] { error_of([&] { load(small::tiny, embedded_only("-DVALUE")); }); }),
             "clembed: tiny: nothing could be loaded"));
}

BOOST_AUTO_TEST_CASE(force_source_beats_blobs_the_cache_and_require_embedded) {
    const Variable force("CLEMBED_FORCE", "source");
    clembed::Options options = cached("");
    options.require_embedded = true;
    const clembed::Program program = load(small::tiny, options);
    BOOST_TEST(gives(program, Origin::source, 7));
    BOOST_TEST(says(program.explain(), "CLEMBED_FORCE=source"));
    BOOST_TEST(fault_icd::observed().binaries.empty());
    BOOST_TEST(!fs::exists(cache));
}

BOOST_AUTO_TEST_CASE(force_embedded_refuses_the_cache_too) {
    BOOST_TEST(gives(load(small::tiny, cached("-DVALUE=8")), Origin::source, 8));
    const Variable force("CLEMBED_FORCE", "embedded");
    BOOST_TEST(gives(load(small::tiny), Origin::embedded, 7));
    BOOST_TEST(says(error_of([&] { load(small::tiny, cached("-DVALUE=8")); }).what(), "VALUE=8"));
    BOOST_TEST(gives(link(calls_helper, {helper::helper_one}), Origin::embedded, 21));
    const Fault update("CL_DRIVER_VERSION", "newer");
    BOOST_TEST(says(error_of([&] { link(calls_helper, {helper::helper_one}); }).what(), "driver version"));
}

BOOST_AUTO_TEST_CASE(a_misspelt_force_is_an_error) {
    const Variable force("CLEMBED_FORCE", "embeded");
    BOOST_TEST(says(error_of([&] { load(small::tiny); }).what(), "must be source or embedded"));
}

BOOST_AUTO_TEST_CASE(several_processes_record_each_load_once_into_one_file) {
    const Variable record("CLEMBED_RECORD", scratch.path / "record");
    // Longer than any buffer of the C library, so that a line written in pieces would be torn.
    const std::string padding(20000, 'x');
    constexpr int loads = 10;
    std::vector<pid_t> children;
    std::map<std::string, int> expected;
    for (int child = 0; child < 8; ++child) {
        const std::string setting = "-DUNNAMED=" + padding + std::to_string(child);
        expected["clembed-record-2\tload\ttesting::small::tiny\tOclgrind Simulator (Oclgrind)\t" + setting +
                 "\t-w\tend"] = 1;
        children.push_back(start_child([&] {
            for (int i = 0; i < loads; ++i)
                load(small::tiny, embedded_only("-w " + setting));
            return true;
        }));
    }
    for (const pid_t child : children)
        BOOST_TEST(outcome_of(child) == 0);

    std::map<std::string, int> recorded;
    std::ifstream file(scratch.path / "record");
    for (std::string line; std::getline(file, line);)
        ++recorded[line];
    BOOST_TEST((recorded == expected));
}

BOOST_AUTO_TEST_CASE(a_record_that_cannot_be_written_is_an_error) {
    const Variable record("CLEMBED_RECORD", scratch.path / "absent/record");
    const clembed::Error error = error_of([&] { load(small::tiny); });
    BOOST_TEST(says(error.what(), "absent/record"));
    BOOST_TEST(says(error.what(), "CLEMBED_RECORD"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
