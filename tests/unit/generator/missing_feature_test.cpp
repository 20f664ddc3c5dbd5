// What is asked of a compiler before a feature is blamed. tests/projects/commands/verdicts.sh asks real ones.
#include "checkout.hpp"

#include "backends/common/missing_feature.hpp"

namespace clembed::test {
namespace {

Identity device_of_version(const char* version) {
    Identity device;
    device.version = cat({"OpenCL ", version});
    device.language_version = "OpenCL C 1.2";
    return device;
}

bool compiles_nothing(const std::vector<Compilation>& /*units*/) {
    return false;
}

bool lacks_only_doubles(const std::vector<Compilation>& units) {
    const std::string& text = units.front().text;
    return !contains(text, "double x;") || contains(text, "#define double float\n");
}

} // namespace

BOOST_AUTO_TEST_SUITE(missing_features)

BOOST_AUTO_TEST_CASE(a_feature_is_blamed_if_the_device_lacks_it_and_only_its_substitute_helps) {
    Identity device = device_of_version("1.2");
    const std::vector<Compilation> units{{"double x; int half_width;", ""}};
    BOOST_CHECK_EQUAL(missing_feature(device, units, lacks_only_doubles), "doubles");
    BOOST_CHECK_EQUAL(missing_feature(device, units, compiles_nothing), "");
    device.extensions = "cl_khr_icd cl_khr_fp64";
    BOOST_CHECK_EQUAL(missing_feature(device, units, lacks_only_doubles), "");
}

BOOST_AUTO_TEST_CASE(a_text_that_mentions_no_absent_feature_is_not_compiled_again) {
    int questions = 0;
    missing_feature(device_of_version("1.2"), {{"int x = y;", ""}}, [&](const auto&) { return ++questions; });
    BOOST_CHECK_EQUAL(questions, 0);
}

BOOST_AUTO_TEST_CASE(a_language_version_is_blamed_if_no_text_compiles_in_it) {
    const auto blamed = [](const char* version, const char* options, const Compiles& compiles) {
        return missing_feature(device_of_version(version), {{"", options}}, compiles);
    };
    BOOST_CHECK_EQUAL(blamed("1.2", "-w -cl-std=CL2.0", compiles_nothing), "OpenCL C 2.0");
    BOOST_CHECK_EQUAL(blamed("1.2", "-cl-std=CL2.0", lacks_only_doubles), "");
    BOOST_CHECK_EQUAL(blamed("1.2", "-cl-std=CL9.9", compiles_nothing), "");
    BOOST_CHECK_EQUAL(blamed("3.0", "-cl-std=CL3.0", compiles_nothing), "");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
