// Interception, called directly and in front of the fault ICD: its inner state, and what a real driver cannot
// be made to do.
#include "intercept/door.hpp"
#include "support/process.hpp"

#include <door_kernels.hpp>
#include <fault_icd.hpp>

#include <boost/test/unit_test.hpp>

#include <cstdlib>

#include <dlfcn.h>

namespace door_test {

using namespace clembed::detail;
using testing::Variable;

Next loader_entry_points() {
    return find_entry_points([](auto& function, const char* name) {
        function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(dlsym(RTLD_DEFAULT, name));
    });
}

struct Twins {
    Twins() {
        cl_platform_id platform = nullptr;
        BOOST_TEST_REQUIRE(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS);
        BOOST_TEST_REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, nullptr) == CL_SUCCESS);
        context = clCreateContext(nullptr, 2, devices, nullptr, nullptr, nullptr);
        stores.add(testing::door::catalog);
        fault_icd::reset();
    }
    Twins(const Twins&) = delete;
    Twins& operator=(const Twins&) = delete;

    ~Twins() {
        clReleaseContext(context);
        BOOST_TEST(door.handles().size() == 0U);
        BOOST_TEST(fault_icd::live_references() == 0);
    }

    cl_program create() {
        const char* start = text.c_str();
        return door.create_program(context, 1, &start, nullptr, nullptr);
    }

    cl_int build(cl_program program, cl_device_id device, const char* options = nullptr) {
        return door.build_program(program, 1, &device, options, nullptr, nullptr);
    }

    cl_build_status status_on(cl_program program, cl_device_id device) {
        cl_build_status status = 1;
        door.build_info(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, nullptr);
        return status;
    }

    bool is_served(cl_program program) const {
        const auto hidden = door.handles().active_hidden(program);
        return hidden && hidden->handle() != nullptr;
    }

    const Variable twins{"CLEMBED_FAULT_TWINS", "1"};
    const std::string text = read_file(PLAIN_CL);
    cl_device_id devices[2] = {};
    cl_context context = nullptr;
    DoorStores stores{Packs::ignored};
    Door door{loader_entry_points(), stores, {}};
};

BOOST_FIXTURE_TEST_CASE(ten_thousand_programs_leave_the_table_empty, Twins) {
    for (int i = 0; i < 10000; ++i) {
        cl_program program = create();
        cl_kernel kernel = nullptr;
        if (i % 10 == 0) {
            BOOST_TEST_REQUIRE((build(program, devices[0]) == CL_SUCCESS && is_served(program)));
            kernel = door.create_kernel(program, "first", nullptr);
            BOOST_TEST_REQUIRE(door.handles().size() == 2U);
        }
        if (i % 20 == 0)
            door.release_kernel(std::exchange(kernel, nullptr));
        door.release_program(program);
        if (kernel != nullptr)
            door.release_kernel(kernel);
        BOOST_TEST_REQUIRE(door.handles().size() == 0U);
    }
}

BOOST_FIXTURE_TEST_CASE(a_program_is_served_for_each_device_in_turn, Twins) {
    cl_program program = create();
    BOOST_TEST(build(program, devices[1]) == CL_SUCCESS);
    BOOST_TEST(status_on(program, devices[0]) == CL_BUILD_NONE);
    BOOST_TEST(status_on(program, devices[1]) == CL_BUILD_SUCCESS);

    std::size_t sizes[2] = {1, 0};
    BOOST_TEST(door.program_info(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, nullptr) ==
               CL_SUCCESS);
    BOOST_TEST(sizes[0] == 0U);
    std::string binary(sizes[1], '\0');
    char* places[2] = {nullptr, binary.data()};
    BOOST_TEST(door.program_info(program, CL_PROGRAM_BINARIES, sizeof places, places, nullptr) == CL_SUCCESS);
    BOOST_TEST(contains(binary, "second"));

    BOOST_TEST(build(program, devices[0]) == CL_SUCCESS);
    BOOST_TEST(is_served(program));
    for (cl_device_id device : devices)
        BOOST_TEST(status_on(program, device) == CL_BUILD_SUCCESS);
    door.release_program(program);
}

BOOST_FIXTURE_TEST_CASE(a_device_keeps_its_build_when_another_gets_other_options, Twins) {
    cl_program program = create();
    BOOST_TEST(build(program, devices[0], "-DN=5") == CL_SUCCESS);
    BOOST_TEST(build(program, devices[1]) == CL_SUCCESS);
    BOOST_TEST(!is_served(program));
    door.release_program(program);
}

BOOST_FIXTURE_TEST_CASE(one_device_without_a_blob_makes_all_compile, Twins) {
    const Variable newer("CLEMBED_FAULT_CL_DRIVER_VERSION_2", "99");
    cl_program program = create();
    BOOST_TEST(door.build_program(program, 0, nullptr, nullptr, nullptr, nullptr) == CL_SUCCESS);
    BOOST_TEST(!is_served(program));
    for (cl_device_id device : devices)
        BOOST_TEST(status_on(program, device) == CL_BUILD_SUCCESS);
    door.release_program(program);
}

BOOST_FIXTURE_TEST_CASE(a_fault_in_a_call_of_the_doors_own_costs_a_compile_at_most, Twins) {
    for (const char* call : {"clCreateProgramWithBinary", "clBuildProgram:1", "clGetDeviceInfo",
                             "clGetPlatformInfo", "clGetProgramInfo", "clCreateKernel:1"}) {
        BOOST_TEST_INFO_SCOPE(call);
        fault_icd::reset();
        const Variable fault("CLEMBED_FAULT_FAIL", call);
        cl_program program = create();
        BOOST_TEST(build(program, devices[0]) == CL_SUCCESS);
        cl_kernel kernel = door.create_kernel(program, "first", nullptr);
        BOOST_TEST_REQUIRE(kernel != nullptr);
        door.release_kernel(kernel);
        door.release_program(program);
    }
}

BOOST_FIXTURE_TEST_CASE(a_forbidden_compile_fails_like_a_build_and_may_be_followed_by_another, Twins) {
    const Variable force("CLEMBED_FORCE", "embedded");
    cl_program program = create();
    int calls = 0;
    const Notify count = [](cl_program /*program*/, void* data) { ++*static_cast<int*>(data); };
    BOOST_TEST(door.build_program(program, 0, nullptr, "-DN=5", count, &calls) == CL_BUILD_PROGRAM_FAILURE);
    BOOST_TEST(calls == 1);
    BOOST_TEST(status_on(program, devices[1]) == CL_BUILD_ERROR);
    cl_int status = 0;
    BOOST_TEST(door.create_kernel(program, "first", &status) == nullptr);
    BOOST_TEST(status == CL_INVALID_PROGRAM_EXECUTABLE);
    BOOST_TEST(fault_icd::observed().options.empty());

    BOOST_TEST(door.build_program(program, 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS);
    BOOST_TEST(is_served(program));
    door.release_program(program);
}

BOOST_FIXTURE_TEST_CASE(a_link_that_fails_while_it_is_cached_still_calls_back, Twins) {
    const Variable cache("CLEMBED_CACHE_DIR", "never_made");
    const Variable fault("CLEMBED_FAULT_FAILED_LINK", "null");
    cl_program program = create();
    BOOST_TEST_REQUIRE(door.compile_program(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr) ==
                       CL_SUCCESS);
    int calls = 0;
    const Notify count = [](cl_program /*program*/, void* data) { ++*static_cast<int*>(data); };
    cl_int status = CL_SUCCESS;
    BOOST_TEST(door.link_program(context, 0, nullptr, "", 1, &program, count, &calls, &status) == nullptr);
    BOOST_TEST(status == CL_LINK_PROGRAM_FAILURE);
    BOOST_TEST(calls == 1);
    door.release_program(program);
}

// Otherwise the next program could get its address, and with it the kernels of this one's blob.
BOOST_FIXTURE_TEST_CASE(a_served_program_outlives_a_release_that_misses_the_door, Twins) {
    cl_program program = create();
    BOOST_TEST_REQUIRE((build(program, devices[0]) == CL_SUCCESS && is_served(program)));
    clReleaseProgram(program);
    BOOST_TEST_REQUIRE(clRetainProgram(program) == CL_SUCCESS);
    cl_uint references = 0;
    clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof references, &references, nullptr);
    BOOST_TEST(references == 2U);
    door.release_program(program);
}

} // namespace door_test
