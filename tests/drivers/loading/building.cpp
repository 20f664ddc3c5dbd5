// build(), loads for several devices, and argument names.
#include "support/device.hpp"
#include "support/process.hpp"

#include <kernels.hpp>
#include <named.hpp>

namespace testing {
namespace {

constexpr const char* answer_head = "kernel void answer(global int* data) {";

std::string first_argument_name(cl_program program) {
    const auto kernel = create(clCreateKernel, clReleaseKernel, program, "answer");
    char name[64] = "";
    succeeds(clGetKernelArgInfo(kernel.get(), 0, CL_KERNEL_ARG_NAME, sizeof name, name, nullptr),
             "clGetKernelArgInfo");
    return name;
}

bool has_two_devices(boost::unit_test::test_unit_id) {
    return test_devices().size() == 2;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(building, Device)

BOOST_AUTO_TEST_CASE(a_text_equal_to_one_of_the_sources_needs_no_recording) {
    const clembed::Program program =
        clembed::build(named::catalog, {answer_head, "\n    data[0] = 19;\n", "}\n"}, context.get(), device);
    BOOST_TEST(gives(program, Origin::embedded, 19));
    BOOST_TEST(is_machine_code(program));
}

BOOST_AUTO_TEST_CASE(another_text_compiles_with_both_kinds_of_settings) {
    clembed::Options options = with("-DB=3");
    options.definitions = {"A(x)=(x + 100)", "B=2"};
    const std::string text = std::string(answer_head) + " data[0] = A(B) * 10 + __LINE__; }";
    BOOST_TEST(
        gives(clembed::build(named::catalog, text, context.get(), device, options), Origin::source, 1031));
    const clembed::Error error = error_of(
        [&] { clembed::build(named::catalog, "\n\nint x = nonesuch;", context.get(), device, options); });
    BOOST_TEST(says(error.build_log(), "<run-time source>:3:"));
}

BOOST_AUTO_TEST_CASE(a_load_that_asks_for_argument_names_gets_them) {
    const Scratch scratch;
    clembed::Options options;
    options.cache_directory = scratch.path;
    const bool drops_names = runs_on("Intel(R) OpenCL") || runs_on("Clover");
    for (int load_count = 0; load_count < 2; ++load_count) {
        const clembed::Program program = load(named::informed, options);
        BOOST_TEST(gives(program, drops_names ? Origin::source : Origin::embedded, 19));
        BOOST_TEST(first_argument_name(program.get()) == "data");
        // The build makes no blob that drops the names, but the first load leaves one in the cache.
        BOOST_TEST(
            says(program.explain(), drops_names && load_count > 0 ? "without the argument names" : "used"));
        BOOST_TEST(first_argument_name(load(named::portable, options).get()) == "data");
    }
}

BOOST_AUTO_TEST_CASE(one_program_serves_two_devices, *boost::unit_test::precondition(has_two_devices)) {
    const std::vector<cl_device_id> both = test_devices();
    Device on(both);
    const auto check = [&](const clembed::Program& program, Origin origin, cl_int value) {
        for (cl_device_id each : both) {
            on.device = each;
            BOOST_TEST(on.gives(program, origin, value));
        }
    };
    check(clembed::load(named::plain, on.context.get(), both), Origin::embedded, 19);
    check(clembed::load(named::plain, on.context.get(), both, with("-cl-mad-enable")), Origin::source, 19);
    check(clembed::build(named::catalog, {answer_head, "data[0] = 4; }"}, on.context.get(), both),
          Origin::source, 4);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
