#include "checkout.hpp"

#include "targets/nvidia/ptx/options.hpp"
#include "targets/nvidia/ptx/ptx.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_SUITE(nvidia)

BOOST_AUTO_TEST_CASE(a_ptx_directive_starts_its_line) {
    const char* ptx = "// .version 1.0\r\n.version 8.7\r\n\t.target sm_90a, texmode_independent\r\n";
    BOOST_CHECK_EQUAL(ptx_directive(ptx, ".version"), "8.7");
    BOOST_CHECK_EQUAL(ptx_directive(ptx, ".target"), "sm_90a");
    BOOST_CHECK_EQUAL(ptx_directive(ptx, ".address_size"), "");
}

BOOST_AUTO_TEST_CASE(only_the_warning_that_every_kernel_gets_is_dropped) {
    const std::string routine = "(): Warning: Function f is a kernel, so overriding noinline attribute. "
                                "The function may be inlined when called.\n";
    BOOST_CHECK_EQUAL(without_routine_warnings(routine + routine + "\n"), "");
    BOOST_CHECK_EQUAL(without_routine_warnings("a.cl:1:2: warning: x\n" + routine), "a.cl:1:2: warning: x");
}

BOOST_AUTO_TEST_CASE(options_that_do_not_show_in_ptx_reach_the_assembler) {
    const auto read = [](const char* options) { return read_nvidia_options(split_arguments(options)); };
    const auto for_ptxas = [&](const char* options) { return join(ptxas_arguments(read(options)), " "); };
    BOOST_CHECK_EQUAL(for_ptxas("-cl-mad-enable -cl-nv-verbose"), "");
    const char* tuned = "-cl-nv-maxrregcount=32 -cl-nv-opt-level 2 -w -nv-line-info";
    BOOST_CHECK_EQUAL(for_ptxas(tuned), "--maxrregcount=32 --opt-level=2 --generate-line-info");
    BOOST_CHECK_EQUAL(join(read(tuned).portable, " "), "-w");
    BOOST_CHECK_EQUAL(for_ptxas("-cl-opt-disable"), "--opt-level=0");
    BOOST_TEST(mentions(error_of([&] { require_known(read("-cl-nv-unknown")); }), "-cl-nv-unknown"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
