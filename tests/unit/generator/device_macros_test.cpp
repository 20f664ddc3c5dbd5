// Which device macros a text depends on. One that is missed gives a device the blob of another's branch.
#include "checkout.hpp"

#include "backends/common/consulted_macros.hpp"

namespace clembed::test {
namespace {

std::string consulted(const char* text) {
    const Names names = consulted_macros({text, ""});
    return join({names.begin(), names.end()}, " ");
}

} // namespace

BOOST_AUTO_TEST_SUITE(device_macros)

BOOST_AUTO_TEST_CASE(one_is_found_behind_other_macros) {
    BOOST_CHECK_EQUAL(consulted("#define V __OPENCL_VERSION__\nint v = V;\n"), "__OPENCL_VERSION__");
    BOOST_CHECK_EQUAL(consulted("#define A(x) B\n#define B \\\n __OPENCL_VERSION__\n#if A(1) > 1\n#endif\n"),
                      "__OPENCL_VERSION__");
    BOOST_CHECK_EQUAL(consulted("#define HALF defined(cl_khr_fp16)\n#if HALF\n#endif\n"), "cl_khr_fp16");
    BOOST_TEST(mentions(consulted("#define J(a, b) a##b\nint v = J(__OPENCL_, VERSION__);\n"),
                        "__OPENCL_VERSION__"));
    BOOST_CHECK_EQUAL(consulted("#define UNUSED __OPENCL_VERSION__\nint v;\n"), "");
}

BOOST_AUTO_TEST_CASE(one_is_found_after_the_tokens_of_cpp) {
    const Compilation unit{"int n = 1'000; // don't glob src/*\n#ifdef cl_khr_fp16\n#endif\n/* end */\n",
                           "-cl-std=CLC++"};
    BOOST_TEST(consulted_macros(unit) == Names{"cl_khr_fp16"});
}

BOOST_AUTO_TEST_CASE(only_one_language_option_settles_the_version) {
    Identity device;
    device.version = "OpenCL 1.2";
    const auto assumed = [&](const char* options) {
        return join(assumed_macros({{"int v = __OPENCL_C_VERSION__;", options}}, device), " ");
    };
    BOOST_CHECK_EQUAL(assumed("-cl-std=CL1.1"), "");
    BOOST_CHECK_EQUAL(assumed("-s \"a -cl-std=CL1.1\""), "__OPENCL_C_VERSION__=120");
    BOOST_CHECK_EQUAL(assumed("-cl-std=CL1.2 -cl-std=CL1.1"), "__OPENCL_C_VERSION__=?");
}

BOOST_AUTO_TEST_CASE(a_default_value_is_no_include_guard) {
    BOOST_CHECK_EQUAL(consulted("#ifndef __X__\n#define __X__\n#endif\n"), "");
    BOOST_CHECK_EQUAL(consulted("#ifndef __X__\n#define __X__ 1\n#endif\n"), "");
    BOOST_CHECK_EQUAL(consulted("#ifndef __X__\n#define __X__ 0\n#endif\n"), "__X__");
}

BOOST_AUTO_TEST_CASE(a_guard_may_be_defined_anywhere_in_its_own_branch) {
    BOOST_CHECK_EQUAL(consulted("#ifndef _X_H_\n#line 2\n#if A\n#endif\nint x;\n#define _X_H_\n#endif\n"),
                      "");
    BOOST_CHECK_EQUAL(consulted("#ifdef _X_H_\n#else\n#define _X_H_\n#endif\n"), "");
    BOOST_CHECK_EQUAL(consulted("#ifndef _X_H_\n#endif\n#define _X_H_\n"), "_X_H_");
    BOOST_CHECK_EQUAL(consulted("#ifndef _X_H_\n#if A\n#define _X_H_\n#endif\n#endif\n"), "_X_H_");
    BOOST_CHECK_EQUAL(consulted("#ifndef cl_khr_fp16\n#define cl_khr_fp16\n#endif\n"), "cl_khr_fp16");
}

BOOST_AUTO_TEST_CASE(a_question_to_the_compiler_is_none) {
    BOOST_CHECK_EQUAL(consulted("#if defined(__has_builtin) && __has_builtin(__builtin_assume)\n#endif\n"),
                      "");
    BOOST_CHECK_EQUAL(consulted("#if __has_attribute(__pure__) || defined __X__\n#endif\n"), "__X__");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
