// Drivers that fail, or lack a part, and the specification's rules for calling them.
#include "fixture.hpp"

namespace testing {

BOOST_FIXTURE_TEST_SUITE(failures, Watched)

BOOST_AUTO_TEST_CASE(a_refused_blob_falls_back) {
    const Fault status("STATUS", "-42");
    for (const std::string call : {"clCreateProgramWithBinary", "clBuildProgram"}) {
        fault_icd::reset();
        const Fault fail("FAIL", call + ":1");
        const clembed::Program program = load(small::tiny);
        BOOST_TEST(gives(program, Origin::source, 7));
        BOOST_TEST(says(program.explain(), call + " returned CL_INVALID_BINARY (-42)"));
    }
}

BOOST_AUTO_TEST_CASE(a_blob_that_lost_a_kernel_falls_back) {
    const Fault drop("DROP_KERNEL", "other");
    const clembed::Program program = load(small::tiny);
    BOOST_TEST(gives(program, Origin::source, 7));
    BOOST_TEST(says(program.explain(), "without the kernel other"));
}

// ROCm loads a code object only when its first kernel is created. Its offline devices never do.
BOOST_AUTO_TEST_CASE(a_blob_whose_code_fails_to_load_late_falls_back) {
    const Fault rocm("CL_PLATFORM_NAME", "AMD Accelerated Parallel Processing");
    BOOST_TEST(gives(load(small::tiny, cached("")), Origin::source, 7));
    BOOST_TEST(gives(load(small::tiny, cached("")), Origin::cache, 7));
    fault_icd::reset();
    const Fault status("STATUS", "-6");
    const Fault fail("FAIL", "clCreateKernel:1");
    const clembed::Program program = load(small::tiny, cached(""));
    BOOST_TEST(gives(program, Origin::source, 7));
    BOOST_TEST(says(program.explain(), "clCreateKernel returned CL_OUT_OF_HOST_MEMORY"));
}

BOOST_AUTO_TEST_CASE(a_librarys_blob_that_does_not_link_falls_back) {
    const Fault fail("FAIL", "clLinkProgram:1");
    BOOST_TEST(gives(link(calls_helper, {helper::helper_one}), Origin::source, 21));
}

BOOST_AUTO_TEST_CASE(a_failed_link_may_return_null_or_a_program) {
    const Variable force("CLEMBED_FORCE", "source");
    for (const char* result : {"null", "program"}) {
        const Fault fail("FAILED_LINK", result);
        for (const clembed::Error& error : {error_of([&] { load(caller::caller_one); }),
                                            error_of([&] { link(calls_helper, {helper::helper_one}); })}) {
            BOOST_TEST(error.code() == CL_LINK_PROGRAM_FAILURE);
            BOOST_TEST(says(error.what(), "clLinkProgram returned CL_LINK_PROGRAM_FAILURE"));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_linker_is_called_only_where_libraries_are_compiled_or_linked) {
    BOOST_TEST(gives(load(caller::caller_one), Origin::embedded, 11));
    BOOST_TEST(gives(load(small::spare), Origin::source, 7));
    BOOST_TEST(gives(link("kernel void answer(global int* data) { data[0] = 5; }", {}), Origin::source, 5));
    BOOST_TEST(calls("clLinkProgram") + calls("clCompileProgram") == 0);
}

BOOST_AUTO_TEST_CASE(a_device_without_a_compiler_takes_blobs) {
    const Fault none("CL_DEVICE_COMPILER_AVAILABLE", "0");
    BOOST_TEST(gives(load(small::tiny), Origin::embedded, 7));
    const clembed::Error error = error_of([&] { load(small::spare); });
    BOOST_TEST(error.code() == CL_COMPILER_NOT_AVAILABLE);
    BOOST_TEST(says(error.what(), "has no compiler"));
}

BOOST_AUTO_TEST_CASE(a_device_without_a_linker_takes_linked_blobs) {
    const Fault none("CL_DEVICE_LINKER_AVAILABLE", "0");
    BOOST_TEST(gives(load(caller::caller_one), Origin::embedded, 11));
    const clembed::Error error = error_of([&] { link(calls_helper, {helper::helper_one}); });
    BOOST_TEST(error.code() == CL_LINKER_NOT_AVAILABLE);
    BOOST_TEST(says(error.what(), "has no linker"));
}

BOOST_AUTO_TEST_CASE(a_blob_is_built_with_its_original_options_in_their_order) {
    const char* reordered = "-w -cl-no-signed-zeros -cl-mad-enable -I/anywhere -DUNNAMED";
    BOOST_TEST(gives(load(small::computed_plain, with(reordered)), Origin::embedded, 8));
    BOOST_TEST(fault_icd::observed().options.at(0) == "-cl-mad-enable -cl-no-signed-zeros");
}

BOOST_AUTO_TEST_CASE(each_step_gets_only_the_options_that_it_takes) {
    const char* options = "-cl-std=CL1.2 -DA=1 -Dcl_own_extension -I/anywhere -cl-finite-math-only";
    BOOST_TEST(gives(link(calls_helper, {helper::helper_one}, with(options)), Origin::embedded, 21));
    BOOST_TEST(fault_icd::observed().options.at(0) ==
               "-cl-std=CL1.2 -cl-finite-math-only -Dcl_own_extension=1");
    BOOST_TEST(fault_icd::observed().options.at(1) == "-cl-finite-math-only");
}

BOOST_AUTO_TEST_CASE(empty_text_is_not_read_up_to_a_nul) {
    const std::string_view empty = std::string_view("this is not OpenCL C").substr(0, 0);
    BOOST_TEST(link(empty, {}).origin() == Origin::source);
    BOOST_TEST(!says(fault_icd::observed().sources.at(0), "not OpenCL"));
}

static void fail_each_call(const Watched& on, Origin origin, cl_int value,
                           const std::function<clembed::Program()>& action) {
    fault_icd::reset();
    int total = 0;
    {
        const clembed::Program unhindered = action();
        total = fault_icd::observed().total_calls;
        BOOST_TEST(on.gives(unhindered, origin, value));
    }
    int errors = 0;
    for (int call = 1; call <= total; ++call) {
        BOOST_TEST_CONTEXT("failing call " << call << " of " << total) {
            try {
                const clembed::Program program = [&] {
                    const Fault fail("FAIL", "*:" + std::to_string(call));
                    fault_icd::reset();
                    return action();
                }();
                BOOST_TEST(on.answer(program.get()) == value);
            } catch (const clembed::Error& error) {
                ++errors;
                BOOST_TEST(error.code() != CL_SUCCESS);
                BOOST_TEST(says(error.what(), " returned CL_"));
            }
            BOOST_TEST(fault_icd::live_references() == on.references);
        }
    }
    BOOST_TEST((errors > 0 && errors < total));
}

BOOST_AUTO_TEST_CASE(failing_each_call_of_a_blob) {
    fail_each_call(*this, Origin::embedded, 7, [&] { return load(small::tiny); });
}

// CL_INVALID_VALUE also means "no such query". A query that fails with it must not count as an empty answer,
// which would pick another FOR clause.
BOOST_AUTO_TEST_CASE(failing_each_call_with_invalid_value) {
    const Fault status("STATUS", "-30");
    const Fault pretend("PRETEND", "adreno");
    fail_each_call(*this, Origin::source, 103, [&] { return load(small::tiny); });
}

BOOST_AUTO_TEST_CASE(failing_each_call_of_a_cache_miss_and_of_a_hit) {
    fail_each_call(*this, Origin::source, 8, [&] {
        fs::remove_all(cache);
        return load(small::tiny, cached("-DVALUE=8"));
    });
    load(small::tiny, cached("-DVALUE=8"));
    fail_each_call(*this, Origin::cache, 8, [&] { return load(small::tiny, cached("-DVALUE=8")); });
}

BOOST_AUTO_TEST_CASE(failing_each_call_of_a_link) {
    fail_each_call(*this, Origin::embedded, 21, [&] { return link(calls_helper, {helper::helper_one}); });
    const Variable force("CLEMBED_FORCE", "source");
    fail_each_call(*this, Origin::source, 11, [&] { return load(caller::caller_one); });
}

BOOST_AUTO_TEST_CASE(failing_each_call_of_load_all) {
    const clembed::Bundle* const bundles[] = {&small::tiny, &small::computed_plain};
    fail_each_call(*this, Origin::embedded, 8, [&] {
        return std::move(clembed::load_all({bundles, 2}, context.get(), device).back());
    });
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
