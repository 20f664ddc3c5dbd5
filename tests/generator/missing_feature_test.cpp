#include "checkout.hpp"

#include "targets/driver/missing_feature.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_SUITE(missing_features)

BOOST_AUTO_TEST_CASE(a_feature_is_blamed_only_if_the_device_lacks_it_and_the_first_error_names_it) {
    Identity device;
    device.version = "OpenCL 1.2";
    device.language_version = "OpenCL C 1.2";
    const char* doubles = "a.cl:1:1: error: use of type 'double' requires cl_khr_fp64 support";
    BOOST_CHECK_EQUAL(missing_feature(device, "", doubles), "doubles");
    BOOST_CHECK_EQUAL(missing_feature(device, "", "a.cl:1:1: error: unknown type name 'image2d_t'"),
                      "images");
    BOOST_CHECK_EQUAL(missing_feature(device, "", cat({"fp64.cl:1:1: error: expected ';'\n", doubles})), "");
    device.extensions = "cl_khr_icd cl_khr_fp64";
    BOOST_CHECK_EQUAL(missing_feature(device, "", doubles), "");
}

BOOST_AUTO_TEST_CASE(a_language_version_is_a_feature) {
    Identity device;
    device.version = "OpenCL 1.2";
    device.language_version = "OpenCL C 1.2";
    BOOST_CHECK_EQUAL(missing_feature(device, "-w -cl-std=CL2.0", ""), "OpenCL C 2.0");
    BOOST_CHECK_EQUAL(missing_feature(device, "-cl-std=CL2.0", "a.cl:1:1: error: expected ';'"), "");
    BOOST_CHECK_EQUAL(missing_feature(device, "-cl-std=CL9.9", ""), "");
    device.version = "OpenCL 3.0";
    BOOST_CHECK_EQUAL(missing_feature(device, "-cl-std=CL3.0", ""), "");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
