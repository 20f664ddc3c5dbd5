// A driver is offered only the blobs that were made for it.
#include "fixture.hpp"

#include "stores/bundle_store.hpp"

#include <portable.hpp>

namespace testing {

BOOST_FIXTURE_TEST_SUITE(identity, Watched)

BOOST_AUTO_TEST_CASE(any_difference_withholds_the_blob_and_is_named) {
    const char* const changes[][3] = {
        {"CLEMBED_FAULT_CL_PLATFORM_NAME", "+2", "platform name"},
        {"CLEMBED_FAULT_CL_PLATFORM_VERSION", "+.1", "platform version"},
        {"CLEMBED_FAULT_CL_DEVICE_VENDOR", "another", "its vendor is"},
        {"CLEMBED_FAULT_CL_DEVICE_NAME", "+ Pro", "device name"},
        {"CLEMBED_FAULT_CL_DEVICE_VERSION", "+ model 2", "device version"},
        {"CLEMBED_FAULT_CL_DRIVER_VERSION", "+.1", "driver version"},
        {"CLEMBED_FAULT_CL_DEVICE_ADDRESS_BITS", "32", "address bits"},
        {"CLEMBED_FAULT_CL_DEVICE_EXTENSIONS", "+ cl_new_extension", "cl_new_extension"},
        {"OCLGRIND_BUILD_OPTIONS", "-DVALUE=1", "OCLGRIND_BUILD_OPTIONS=-DVALUE=1"},
    };
    for (const auto& [name, value, named] : changes) {
        const Variable change(name, value);
        BOOST_TEST(says(error_of([&] { load(small::tiny, embedded_only()); }).what(), named));
    }
    BOOST_TEST(fault_icd::observed().binaries.empty());
}

BOOST_AUTO_TEST_CASE(after_a_driver_update_everything_compiles_from_source) {
    const Fault update("CL_DRIVER_VERSION", "newer");
    BOOST_TEST(gives(load(small::tiny), Origin::source, 7));
    BOOST_TEST(gives(load(caller::caller_one), Origin::source, 11));
    BOOST_TEST(gives(link(calls_helper, {helper::helper_one}), Origin::source, 21));
    BOOST_TEST(fault_icd::observed().binaries.empty());
}

BOOST_AUTO_TEST_CASE(an_unknown_device_gets_its_own_for_clause) {
    for (const auto& [model, value] : {std::pair{"amd", 101}, {"intel-gpu", 102}, {"adreno", 103}}) {
        const Fault pretend("PRETEND", model);
        BOOST_TEST(gives(load(small::tiny), Origin::source, value));
    }
    const Fault pretend("PRETEND", "amd");
    BOOST_TEST(gives(load(small::tiny, with("-DVALUE=9")), Origin::source, 9));
    BOOST_TEST(fault_icd::observed().binaries.empty());
}

BOOST_AUTO_TEST_CASE(twins_in_one_context_each_get_a_program) {
    const Fault twins("TWINS", "1");
    for (const std::size_t index : {1U, 0U}) {
        const Device twin(test_devices(), index);
        BOOST_TEST(twin.gives(twin.load(small::tiny), Origin::embedded, 7));
        BOOST_TEST(twin.gives(twin.link(calls_helper, {helper::helper_one}), Origin::embedded, 21));
        // The second twin's binary is the second in the program's list, and the first is empty.
        BOOST_TEST(twin.gives(twin.load(small::tiny, cached("-DVALUE=8")),
                              index == 1 ? Origin::source : Origin::cache, 8));
    }
}

BOOST_AUTO_TEST_CASE(models_that_share_a_name_share_no_blob) {
    const Fault twins("TWINS", "1");
    const Fault model("CL_DEVICE_VERSION_2", "+ model 2");
    const Device first(test_devices(), 0);
    const Device second(test_devices(), 1);
    BOOST_TEST(first.gives(first.load(small::tiny), Origin::embedded, 7));
    BOOST_TEST(second.gives(second.load(small::tiny), Origin::source, 7));
}

static bool spirv_was_built(boost::unit_test::test_unit_id) {
    const auto entries = clembed::core::read_container(clembed::detail::BundleAccess::blobs(portable::tiny));
    return std::getenv("CI") != nullptr || std::any_of(entries.begin(), entries.end(), [](const auto& entry) {
               return entry.type == clembed::core::EntryType::blob;
           });
}

// The real driver takes no IL, so each load ends in source.
BOOST_AUTO_TEST_CASE(il_is_offered_only_at_a_listed_version,
                     *boost::unit_test::precondition(spirv_was_built)) {
    const auto offers_il = [&](const char* versions) {
        const Fault listed("CL_DEVICE_IL_VERSION", versions);
        fault_icd::reset();
        BOOST_TEST(gives(load(portable::tiny), Origin::source, 7));
        BOOST_TEST(calls("clCreateProgramWithBinary") == 0);
        return calls("clCreateProgramWithIL") == 1;
    };
    const char* all = "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2";
    BOOST_TEST(!offers_il(all));
    // An OpenCL 1.2 device has IL only through this extension.
    const Fault extension("CL_DEVICE_EXTENSIONS", "+ cl_khr_il_program");
    BOOST_TEST(!offers_il(""));
    BOOST_TEST(!offers_il("SPIR-V_2.0"));
    BOOST_TEST(offers_il(all));
    BOOST_TEST(calls("clGetExtensionFunctionAddressForPlatform") == 1);
}

BOOST_AUTO_TEST_CASE(a_portable_blob_is_withheld_where_its_library_has_other_settings,
                     *boost::unit_test::precondition(spirv_was_built)) {
    const Fault extension("CL_DEVICE_EXTENSIONS", "+ cl_khr_il_program");
    const Fault listed("CL_DEVICE_IL_VERSION", "SPIR-V_1.0");
    {
        const Fault vendor("CL_DEVICE_VENDOR", "AMD");
        const clembed::Program program = load(portable::caller);
        BOOST_TEST(gives(program, Origin::source, 15));
        BOOST_TEST(
            says(program.explain(), "library tuned, it was built with STEP=1, and this load has STEP=5"));
        BOOST_TEST(calls("clCreateProgramWithIL") == 0);
    }
    // This device's clause sets a macro that the library cannot name.
    const Fault name("CL_DEVICE_NAME", "Adreno");
    BOOST_TEST(answer(load(portable::caller).get()) == 11);
    BOOST_TEST(calls("clCreateProgramWithIL") == 1);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
