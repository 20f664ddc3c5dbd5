#include "support/device.hpp"
#include "support/process.hpp"

#include <conventions.hpp>

namespace testing {
namespace {

Ints run_memories(const Device& on, cl_program program) {
    struct Settings {
        cl_char small;
        cl_int factor;
        cl_float offset;
    };
    cl_int weights[] = {100, 1000};
    const auto buffer =
        create(clCreateBuffer, clReleaseMemObject, on.context.get(),
               cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR}, sizeof weights, weights);
    return on.run(program, "memories", {{32}, {16}}, 33, [&](cl_kernel kernel) {
        Device::set_argument(kernel, 1, buffer.get());
        succeeds(clSetKernelArg(kernel, 2, 16 * sizeof(cl_int), nullptr), "clSetKernelArg");
        Device::set_argument(kernel, 3, Settings{4, 3, 5.5F});
    });
}

Ints expected_memories() {
    const cl_int weighted_primes[] = {200, 3000, 500, 7000};
    Ints values;
    for (cl_int id = 0; id < 32; ++id) {
        const cl_int mirrored = id ^ 15;
        values.push_back(mirrored * 3 + weighted_primes[mirrored % 4] + 4 + 5);
    }
    values.push_back(32 + 31 * 32 / 2);
    return values;
}

Ints run_sample(const Device& on, cl_program program) {
    const cl_image_format format{CL_RGBA, CL_FLOAT};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = 2;
    shape.image_height = 1;
    cl_float pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    const auto image = create(clCreateImage, clReleaseMemObject, on.context.get(),
                              cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR}, &format, &shape, pixels);
    return on.run(program, "sample", {{3}, {1}}, 3,
                  [&](cl_kernel kernel) { Device::set_argument(kernel, 1, image.get()); });
}

bool has_features(boost::unit_test::test_unit_id) {
    return !runs_on("Clover");
}

} // namespace

BOOST_FIXTURE_TEST_CASE(blob_and_source_agree_on_memories_printf_and_images, Device,
                        *boost::unit_test::precondition(has_features)) {
    for (const Origin origin : {Origin::embedded, Origin::source}) {
        BOOST_TEST_CONTEXT("from " << origin) {
            const Variable force("CLEMBED_FORCE", to_string(origin));
            const clembed::Program program = load(conventions::features);
            BOOST_TEST_MESSAGE(program.explain());
            BOOST_TEST(program.origin() == origin);
            if (origin == Origin::embedded)
                BOOST_TEST(is_machine_code(program));
            BOOST_TEST(run_memories(*this, program.get()) == expected_memories(),
                       boost::test_tools::per_element());
            BOOST_TEST(says(output_of(stdout, [&] { run(program.get(), "print"); }), "42 and 0.5\n"));
            if (device_value<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE)
                BOOST_TEST(run_sample(*this, program.get()) == (Ints{4, 12, 12}),
                           boost::test_tools::per_element());
        }
    }
}

} // namespace testing
