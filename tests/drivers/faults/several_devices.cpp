// One program for twin devices that the fault ICD can make differ.
#include "fixture.hpp"

namespace testing {

struct Twins {
    Twins() { fault_icd::reset(); }

    clembed::Program load_both(const clembed::Bundle& bundle, const clembed::Options& options = {}) const {
        return clembed::load(bundle, on.context.get(), both, options);
    }

    bool both_give(const clembed::Program& program, Origin origin, cl_int value) {
        for (cl_device_id device : both) {
            on.device = device;
            BOOST_TEST(on.gives(program, origin, value));
        }
        return program.origin() == origin;
    }

    const Fault twins{"TWINS", "1"};
    const std::vector<cl_device_id> both = test_devices();
    Device on{both};
};

BOOST_FIXTURE_TEST_SUITE(several_devices, Twins)

BOOST_AUTO_TEST_CASE(each_device_gets_its_blob) {
    BOOST_TEST(both_give(load_both(small::tiny), Origin::embedded, 7));
    BOOST_TEST(calls("clBuildProgram") == 1);
    BOOST_TEST(both_give(load_both(caller::caller_two, with("-cl-mad-enable")), Origin::source, 12));
}

BOOST_AUTO_TEST_CASE(one_device_without_a_blob_makes_all_compile_and_then_use_the_cache) {
    const Fault newer("CL_DRIVER_VERSION_2", "9.9");
    const Scratch scratch;
    clembed::Options options;
    options.cache_directory = scratch.path;
    BOOST_TEST(both_give(load_both(small::tiny, options), Origin::source, 7));
    BOOST_TEST(fault_icd::observed().binaries.empty());
    BOOST_TEST(both_give(load_both(small::tiny, options), Origin::cache, 7));
    BOOST_TEST(
        says(error_of([&] { load_both(small::tiny, embedded_only()); }).what(), "device 2, driver binary"));
}

BOOST_AUTO_TEST_CASE(blobs_that_fail_together_are_tried_alone) {
    {
        const Fault once("FAIL", "clCreateProgramWithBinary:1");
        BOOST_TEST(both_give(load_both(small::tiny), Origin::embedded, 7));
    }
    const Fault always("FAIL", "clCreateProgramWithBinary");
    BOOST_TEST(both_give(load_both(small::tiny), Origin::source, 7));
}

BOOST_AUTO_TEST_CASE(for_clauses_must_agree) {
    const Fault adreno("CL_DEVICE_NAME_2", "Adreno");
    BOOST_TEST(says(error_of([&] { load_both(small::tiny); }).what(), "Load it for each device"));
    BOOST_TEST(both_give(load_both(small::tiny, with("-DVALUE=8")), Origin::source, 8));
    BOOST_TEST(error_of([&] {
                   clembed::load(small::tiny, on.context.get(), std::vector<cl_device_id>());
               }).code() == CL_INVALID_VALUE);
}

BOOST_AUTO_TEST_CASE(the_c_interface_does_the_same) {
    clembed_program* program = nullptr;
    const auto gives = [&](clembed_origin origin, cl_int value) {
        const bool right =
            clembed_program_origin(program) == origin && on.answer(clembed_program_get(program)) == value;
        clembed_program_free(program);
        return right;
    };
    on.device = both[1];
    BOOST_TEST(clembed_load_for_devices(&small::tiny, on.context.get(), both.data(), 2, nullptr, &program,
                                        nullptr) == 0);
    BOOST_TEST(gives(CLEMBED_ORIGIN_EMBEDDED, 7));

    const char* strings[] = {"kernel void answer(global int* data) {", "data[0] = 34567", "; }"};
    const size_t lengths[] = {0, 12, 0};
    BOOST_TEST(clembed_build(&small::catalog, strings, lengths, 3, on.context.get(), both[1], nullptr,
                             &program, nullptr) == 0);
    BOOST_TEST(gives(CLEMBED_ORIGIN_SOURCE, 34));
    BOOST_TEST(clembed_build_for_devices(&small::catalog, strings, nullptr, 3, on.context.get(), both.data(),
                                         2, nullptr, &program, nullptr) == 0);
    BOOST_TEST(gives(CLEMBED_ORIGIN_SOURCE, 34567));
    BOOST_TEST(clembed_build(&small::catalog, nullptr, nullptr, 1, on.context.get(), both[0], nullptr,
                             &program, nullptr) == CL_INVALID_VALUE);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
