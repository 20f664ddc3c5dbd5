#include "support/device.hpp"

#include <broken.hpp>
#include <inner.hpp>

namespace testing {

BOOST_FIXTURE_TEST_SUITE(diagnostics, Device)

static void check_error_at(const std::string& place, const std::function<void()>& action) {
    const clembed::Error error = error_of(action);
    BOOST_TEST(error.code() != CL_SUCCESS);
    BOOST_TEST(says(error.build_log(), place + ": error: "));
    BOOST_TEST(says(error.what(), place));
}

BOOST_AUTO_TEST_CASE(in_a_nested_header) {
    check_error_at("detail/deep.h:4:12", [&] { load(broken::nested); });
}

BOOST_AUTO_TEST_CASE(in_the_third_joined_file) {
    check_error_at("third.cl:2:36", [&] { load(broken::joined); });
}

BOOST_AUTO_TEST_CASE(after_an_include_in_a_skipped_branch) {
    check_error_at("skipped.cl:6:15", [&] { load(broken::skipped); });
}

BOOST_AUTO_TEST_CASE(in_run_time_text) {
    check_error_at("<run-time source>:2:1",
                   [&] { link("#include \"inner.h\"\nundeclared x;", {inner::inner}); });
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
