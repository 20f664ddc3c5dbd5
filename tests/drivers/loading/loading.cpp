#include "support/device.hpp"
#include "support/process.hpp"

#include <kernels.hpp>

namespace testing {

BOOST_FIXTURE_TEST_SUITE(loading, Device)

// The OFFSET that the FOR clauses choose.
static cl_int offset_for(cl_device_id device) {
    if (runs_on("rusticl"))
        return 300;
    return (device_value<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0 ? 100 : 200;
}

BOOST_AUTO_TEST_CASE(each_variant_has_its_own_blob) {
    const clembed::Program program = load(kernels::scale_two);
    BOOST_TEST_MESSAGE(program.explain());
    BOOST_TEST(gives(program, Origin::embedded, 20 + offset_for(device)));
    BOOST_TEST(is_machine_code(program));
    BOOST_TEST(says(program.explain(), "scale_two: embedded on \""));
    BOOST_TEST(gives(load(kernels::scale_three), Origin::embedded, 30 + offset_for(device)));
}

BOOST_AUTO_TEST_CASE(settings_that_cannot_matter_keep_the_blob) {
    BOOST_TEST(gives(load(kernels::scale_two, with("-w -I /anywhere -DNEVER_NAMED=1 -D FACTOR=2")),
                     Origin::embedded, 20 + offset_for(device)));
}

BOOST_AUTO_TEST_CASE(another_definition_compiles_with_the_same_device_settings) {
    clembed::Options options;
    options.definitions = {"FACTOR=(2 + 3)"};
    const clembed::Program program = load(kernels::scale_two, options);
    BOOST_TEST(gives(program, Origin::source, 50 + offset_for(device)));
    BOOST_TEST(says(program.explain(), "built with FACTOR=2, and this load has FACTOR=(2 + 3)"));
}

BOOST_AUTO_TEST_CASE(a_program_without_source_loads_only_its_blob) {
    BOOST_TEST(gives(load(kernels::sealed), Origin::embedded, 77));
    const clembed::Error error = error_of([&] { load(kernels::sealed, with("-DSECRET=78")); });
    BOOST_TEST(says(error.what(), "SECRET=78"));
    BOOST_TEST(says(error.what(), "NO_SOURCE"));
}

BOOST_AUTO_TEST_CASE(a_blob_treats_denormals_as_its_source_does) {
    const clembed::Program blob = load(kernels::denormals);
    const Variable force("CLEMBED_FORCE", "source");
    const clembed::Program source = load(kernels::denormals);
    BOOST_TEST(source.origin() == Origin::source);
    BOOST_TEST(gives(blob, Origin::embedded, answer(source.get())));
    BOOST_TEST(is_machine_code(blob));

    // The option is a hint. PoCL takes it, so there the kernel must show a difference.
    if (runs_on("Portable")) {
        BOOST_TEST(answer(blob.get()) == 0);
        BOOST_TEST(gives(link("kernel void answer(global int* data) {"
                              "    data[0] = as_int(as_float(data[1]) * (data[1] + 1)); }",
                              {}),
                         Origin::source, 2));
    }
}

BOOST_AUTO_TEST_CASE(load_all_gives_the_catalog_in_order) {
    const auto programs = clembed::load_all(kernels::catalog, context.get(), device);
    BOOST_REQUIRE(programs.size() == 4U);
    for (std::size_t i = 0; i < programs.size(); ++i)
        BOOST_TEST(says(programs[i].explain(), std::string(kernels::catalog[i].name()) + ": embedded"));
    BOOST_TEST(gives(programs[1], Origin::embedded, 30 + offset_for(device)));
    BOOST_TEST(gives(programs[2], Origin::embedded, 77));
}

BOOST_AUTO_TEST_CASE(a_program_may_outlive_its_context) {
    const clembed::Program survivor = Device().load(kernels::sealed);
    for (int round = 0; round < 3; ++round) {
        const Device next;
        const clembed::Program program = next.load(kernels::sealed);
        BOOST_TEST(program.get() != survivor.get());
        BOOST_TEST(next.gives(program, Origin::embedded, 77));
    }
}

static void check_each_device_of(const std::vector<cl_device_id>& devices) {
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const Device one(devices, index);
        BOOST_TEST(one.gives(one.load(kernels::sealed), Origin::embedded, 77));
        BOOST_TEST(one.gives(one.load(kernels::scale_two, with("-DOFFSET=1")), Origin::source, 21));
    }
}

static bool has_two_devices(boost::unit_test::test_unit_id) {
    return test_devices().size() == 2;
}

BOOST_AUTO_TEST_CASE(two_devices_share_a_context, *boost::unit_test::precondition(has_two_devices)) {
    check_each_device_of(test_devices());
}

static bool has_sub_devices(boost::unit_test::test_unit_id) {
    return device_value<cl_uint>(test_devices().front(), CL_DEVICE_PARTITION_MAX_SUB_DEVICES) > 1;
}

BOOST_AUTO_TEST_CASE(sub_devices_take_their_parents_blob, *boost::unit_test::precondition(has_sub_devices)) {
    const cl_device_partition_property one_unit_each[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1,
                                                          CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    std::vector<cl_device_id> parts(2);
    succeeds(clCreateSubDevices(device, one_unit_each, 2, parts.data(), nullptr), "clCreateSubDevices");
    check_each_device_of(parts);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
