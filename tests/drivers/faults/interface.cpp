#include "fixture.hpp"

#include <thread>
#include <type_traits>

namespace testing {

BOOST_FIXTURE_TEST_SUITE(interface, Watched)

static_assert(!std::is_copy_constructible_v<clembed::Program> &&
              std::is_nothrow_move_assignable_v<clembed::Program> &&
              std::is_nothrow_copy_constructible_v<clembed::Error>);

BOOST_AUTO_TEST_CASE(the_catalog_finds_by_name_stem_or_file) {
    std::string names;
    for (const clembed::Bundle& bundle : small::catalog)
        names.append(bundle.name()).append(" ");
    BOOST_TEST(names == "tiny spare computed_plain ");
    BOOST_TEST(small::catalog.size() == 3U);
    BOOST_TEST(small::catalog.find("computed_plain") == &small::computed_plain);
    BOOST_TEST(small::catalog.find("computed") == &small::computed_plain);
    BOOST_TEST(small::catalog.find("computed.cl") == &small::computed_plain);
    for (const char* name : {"absent", "computed.h", "computed_plain.cl", ""})
        BOOST_TEST(small::catalog.find(name) == nullptr);
}

BOOST_AUTO_TEST_CASE(a_program_owns_one_reference) {
    clembed::Program first = load(small::tiny);
    BOOST_TEST(fault_icd::live_references() == references + 1);
    clembed::Program second = load(small::tiny, with("-DVALUE=13"));
    first = std::move(second);
    BOOST_TEST(fault_icd::live_references() == references + 1);
    BOOST_TEST(gives(first, Origin::source, 13));
    BOOST_TEST(says(first.build_log(), "tiny.cl:6:2: warning: VALUE is unlucky"));

    const Owned<cl_program> released(first.release(), clReleaseProgram);
    BOOST_TEST(first.get() == nullptr);
    first = {};
    BOOST_TEST(answer(released.get()) == 13);
}

BOOST_AUTO_TEST_CASE(an_error_lists_every_candidate) {
    const clembed::Error error = error_of([&] { load(small::tiny, cached("-DVALUE=-1")); });
    BOOST_TEST(error.code() == CL_BUILD_PROGRAM_FAILURE);
    BOOST_TEST(says(error.build_log(), "tiny.cl:4:2: error: VALUE is negative"));
    for (const char* part : {"clembed: tiny: ", "Oclgrind", "this load has VALUE=-1", "cache: no entry",
                             "source: clBuildProgram returned CL_BUILD_PROGRAM_FAILURE"})
        BOOST_TEST(says(error.what(), part));
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_before_any_program_is_made) {
    BOOST_TEST(error_of([&] { clembed::load(small::tiny, nullptr, device); }).code() == CL_INVALID_CONTEXT);
    BOOST_TEST(error_of([&] { clembed::load(small::tiny, context.get(), nullptr); }).code() ==
               CL_INVALID_DEVICE);
    BOOST_TEST(says(error_of([&] { load(small::tiny, with("-D1=2")); }).what(), "not a definition"));
    BOOST_TEST(says(error_of([&] { load(helper::helper_one); }).what(), "clembed::link()"));
    BOOST_TEST(says(error_of([&] { link("", {small::tiny}); }).what(), "LIBRARY"));
    BOOST_TEST(
        says(error_of([&] { link("#include \"absent.h\"", {helper::helper_one}); }).what(), "absent.h"));
    BOOST_TEST(says(error_of([&] { load(small::computed_plain, with("-DHEADER=<other.h>")); }).what(),
                    "HEADER chose a computed #include"));
    BOOST_TEST(fault_icd::observed().options.empty());
}

BOOST_AUTO_TEST_CASE(require_embedded_names_the_setting) {
    BOOST_TEST(gives(load(small::tiny, embedded_only("-w -DUNNAMED")), Origin::embedded, 7));
    BOOST_TEST(says(error_of([&] { load(small::tiny, embedded_only("-DVALUE=8")); }).what(),
                    "built with no VALUE, and this load has VALUE=8"));
    BOOST_TEST(says(error_of([&] { load(small::tiny, embedded_only("-cl-opt-disable")); }).what(),
                    "built without the option -cl-opt-disable"));
    BOOST_TEST(calls("clCreateProgramWithSource") == 0);
}

BOOST_AUTO_TEST_CASE(a_program_links_its_librarys_variant) {
    BOOST_TEST(gives(load(caller::caller_one), Origin::embedded, 11));
    BOOST_TEST(gives(load(caller::caller_two), Origin::embedded, 12));
    const Variable force("CLEMBED_FORCE", "source");
    BOOST_TEST(gives(load(caller::caller_two), Origin::source, 12));
}

BOOST_AUTO_TEST_CASE(load_all_reports_progress_on_the_calling_thread) {
    std::vector<std::size_t> steps;
    clembed::Options options;
    options.progress = [&, caller = std::this_thread::get_id()](std::size_t done, std::size_t total) {
        BOOST_TEST((total == 3 && std::this_thread::get_id() == caller));
        steps.push_back(done);
    };
    const auto programs = clembed::load_all(small::catalog, context.get(), device, options);
    BOOST_TEST(steps == (std::vector<std::size_t>{1, 2, 3}));
    BOOST_TEST(gives(programs.at(0), Origin::embedded, 7));
    BOOST_TEST(gives(programs.at(1), Origin::source, 7));
    BOOST_TEST(gives(programs.at(2), Origin::embedded, 8));
    BOOST_TEST(clembed::load_all(helper::catalog, context.get(), device).empty());
}

BOOST_AUTO_TEST_CASE(load_all_throws_one_error_for_all_failures) {
    const clembed::Error error =
        error_of([&] { clembed::load_all(small::catalog, context.get(), device, with("-DVALUE=-1")); });
    BOOST_TEST(error.code() == CL_BUILD_PROGRAM_FAILURE);
    for (const char* name : {"clembed: tiny:", "clembed: spare:", "clembed: computed_plain:"})
        BOOST_TEST(says(error.what(), name));
    BOOST_TEST(says(error.build_log(), "VALUE is negative"));
    BOOST_TEST(says(error.build_log(), "VALUE is still negative"));
}

BOOST_AUTO_TEST_CASE(a_progress_callback_cancels_by_throwing) {
    clembed::Options options;
    options.progress = [](std::size_t, std::size_t) { throw std::logic_error("cancelled"); };
    BOOST_CHECK_THROW(clembed::load_all(small::catalog, context.get(), device, options), std::logic_error);
    BOOST_TEST(calls("clBuildProgram") == 1);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
