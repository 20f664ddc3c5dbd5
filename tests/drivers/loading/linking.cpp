#include "support/device.hpp"
#include "support/process.hpp"

#include <inner.hpp>
#include <linked.hpp>
#include <outer.hpp>

namespace testing {

BOOST_FIXTURE_TEST_SUITE(linking, Device)

constexpr const char* generated = R"(#include "outer.h"
#include "inner.h"
kernel void answer(global int* data) { data[0] = twice_plus_step(data[1] * STEP) + twice(data[1]); })";

BOOST_AUTO_TEST_CASE(a_program_with_two_libraries) {
    const clembed::Program program = load(linked::linked);
    BOOST_TEST_MESSAGE(program.explain());
    BOOST_TEST(gives(program, Origin::embedded, 223));
    BOOST_TEST(is_machine_code(program));
    const Variable force("CLEMBED_FORCE", "source");
    BOOST_TEST(gives(load(linked::linked), Origin::source, 223));
}

// The text's STEP is 50, and the library keeps its own, 3.
BOOST_AUTO_TEST_CASE(run_time_text_links_with_blobs) {
    const clembed::Program program = link(generated, {outer::outer, inner::inner}, with("-DSTEP=50"));
    BOOST_TEST_MESSAGE(program.explain());
    BOOST_TEST(gives(program, Origin::embedded, 105));
}

BOOST_AUTO_TEST_CASE(run_time_text_links_with_source_and_a_library_brings_those_it_uses) {
    const Variable force("CLEMBED_FORCE", "source");
    BOOST_TEST(gives(link(generated, {outer::outer}, with("-DSTEP=50")), Origin::source, 105));
}

BOOST_AUTO_TEST_CASE(the_cache_keeps_what_was_linked_or_says_why_not) {
    const Scratch scratch;
    clembed::Options options = with("-DSTEP=50 -cl-mad-enable");
    options.cache_directory = scratch.path;
    const bool served = !runs_on("Portable") && !runs_on("NVIDIA");

    const clembed::Program first = load(linked::linked, options);
    BOOST_TEST(gives(first, Origin::source, 223));
    BOOST_TEST(says(first.explain(), served ? "cache: stored" : "cache: left to the driver"));
    if (!served)
        return;
    BOOST_TEST(gives(load(linked::linked, options), Origin::cache, 223));
    for (const Origin origin : {Origin::embedded, Origin::cache})
        BOOST_TEST(gives(link(generated, {outer::outer}, options), origin, 105));
}

// Oclgrind resolves functions only when a kernel is created.
static bool resolves_when_linking(boost::unit_test::test_unit_id) {
    return !runs_on("Oclgrind");
}

BOOST_AUTO_TEST_CASE(an_unresolved_function_is_named,
                     *boost::unit_test::precondition(resolves_when_linking)) {
    const clembed::Error error = error_of([&] {
        link("int nowhere(int);\nkernel void answer(global int* data) { data[0] = nowhere(1); }",
             {inner::inner});
    });
    BOOST_TEST(says(error.what(), "nowhere"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
