// What travels to and from the child that holds a driver, and what it makes of NVIDIA's PTX.
#include "checkout.hpp"

#include "targets/nvidia/ptx.hpp"
#include "worker/protocol.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_SUITE(worker)

BOOST_AUTO_TEST_CASE(an_order_arrives_whole) {
    WorkOrder sent;
    sent.task = Task::reload;
    sent.device.name = "device";
    sent.job.units = {{"program", "-w"}, {"library", ""}};
    sent.job.library = true;
    sent.binary = std::string("\0\xFF", 2);
    const WorkOrder got = decode_order(encode_order(sent));
    BOOST_TEST((got.task == Task::reload && got.job.library && got.binary == sent.binary));
    BOOST_REQUIRE_EQUAL(got.job.units.size(), 2U);
    BOOST_CHECK_EQUAL(cat({got.device.name, got.job.units[0].options, got.job.units[1].text}),
                      "device-wlibrary");
}

BOOST_AUTO_TEST_CASE(a_report_arrives_whole_or_not_at_all) {
    WorkReport sent;
    sent.status = CL_BUILD_PROGRAM_FAILURE;
    sent.devices.emplace_back().name = "device";
    const auto texts = {&WorkReport::failure, &WorkReport::log, &WorkReport::binary, &WorkReport::cubin,
                        &WorkReport::why_no_cubin};
    const auto lists = {&WorkReport::driver_files, &WorkReport::kernels, &WorkReport::signatures,
                        &WorkReport::required_sizes};
    int field = 0;
    for (const auto text : texts)
        sent.*text = decimal(++field);
    for (const auto list : lists)
        sent.*list = {decimal(++field)};

    const std::string bytes = encode_report(sent);
    const WorkReport got = decode_report(bytes);
    BOOST_CHECK_EQUAL(got.status, CL_BUILD_PROGRAM_FAILURE);
    BOOST_CHECK_EQUAL(got.devices.at(0).name, "device");
    for (const auto text : texts)
        BOOST_CHECK_EQUAL(got.*text, sent.*text);
    for (const auto list : lists)
        BOOST_TEST((got.*list == sent.*list));
    for (std::size_t size = 0; size < bytes.size(); ++size)
        BOOST_TEST(mentions(error_of([&] { decode_report(bytes.substr(0, size)); }), "damaged"));
}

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
    const AssemblerOptions plain = assembler_options("-cl-mad-enable -cl-nv-verbose");
    BOOST_TEST((!plain.max_registers && !plain.optimization_level && !plain.line_info));
    const AssemblerOptions tuned =
        assembler_options("-cl-nv-maxrregcount=32 -cl-nv-opt-level 2 -nv-line-info");
    BOOST_TEST((tuned.max_registers == 32U && tuned.optimization_level == 2U && tuned.line_info));
    BOOST_TEST((assembler_options("-cl-opt-disable").optimization_level == 0U));
    BOOST_TEST(mentions(error_of([] { assembler_options("-cl-nv-unknown"); }), "-cl-nv-unknown"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
