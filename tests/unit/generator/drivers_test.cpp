// What is done for drivers that the tests cannot run. docs/drivers.md names the evidence.
#include "checkout.hpp"

#include "core/select/matching.hpp"
#include "core/select/selector.hpp"
#include "core/support/bytes.hpp"
#include "core/vendors/amd.hpp"

namespace clembed::test {
namespace {

Identity device_of(std::string_view platform, const char* version, const char* name = "") {
    Identity device;
    device.platform_name = platform;
    device.version = cat({"OpenCL ", version});
    device.name = name;
    return device;
}

bool loads_uniform(BlobFormat format, const char* options, const Identity& device) {
    BlobInfo blob;
    blob.format = format;
    blob.options = options;
    const std::string loaded = load_options(blob, device);
    BOOST_TEST(starts_with(loaded, options));
    return has_word(loaded, "-cl-uniform-work-group-size");
}

bool serves_renamed(std::string_view platform, const char* old_name, const char* new_name) {
    BlobInfo blob;
    blob.device = device_of(platform, "3.0", old_name);
    return !device_mismatch(blob, device_of(platform, "3.0", new_name));
}

std::string rusticl_binary(std::uint32_t version, std::string_view name) {
    Writer header;
    header.fixed(version, 4).fixed(name.size(), 4).fixed(6, 4).fixed(4, 4);
    return cat({std::string_view("rusticl\0", 8), header.bytes(), name, "SPIR-V"});
}

} // namespace

BOOST_AUTO_TEST_SUITE(drivers)

BOOST_AUTO_TEST_CASE(rocm_is_told_of_uniform_groups_for_every_blob_of_opencl_c_1) {
    for (const BlobFormat format : {BlobFormat::amdgpu, BlobFormat::driver}) {
        for (const char* version : {"1.2", "2.0"}) {
            const Identity rocm = device_of(amd_platform, version);
            for (const char* options : {"", "-w", "-cl-std=CL1.1", "-cl-std=CL2.0 -cl-std=cl1.2"})
                BOOST_TEST(loads_uniform(format, options, rocm));
            for (const char* options : {"-cl-std=CL2.0", "-cl-std=CL3.0 -w", "-cl-std=CLC++"})
                BOOST_TEST(!loads_uniform(format, options, rocm));
        }
    }
}

// ROCm refuses -cl-uniform-work-group-size if the last -cl-std is CL1.2, or if there is none.
BOOST_AUTO_TEST_CASE(rocm_is_told_in_a_language_that_has_the_option) {
    BlobInfo blob;
    const Identity rocm = device_of(amd_platform, "2.0");
    BOOST_TEST(load_options(blob, rocm) == "-cl-std=CL2.0 -cl-uniform-work-group-size");
    blob.options = "-cl-std=CL1.2 -w";
    BOOST_TEST(load_options(blob, rocm) == "-cl-std=CL1.2 -w -cl-std=CL2.0 -cl-uniform-work-group-size");
}

BOOST_AUTO_TEST_CASE(a_device_with_only_uniform_groups_is_not_told) {
    Identity device = device_of("OpenCLOn12", "3.0");
    BOOST_TEST(loads_uniform(BlobFormat::spirv, "", device));
    device.features = "compiler uniform-groups-only";
    BOOST_TEST(!loads_uniform(BlobFormat::spirv, "", device));
}

BOOST_AUTO_TEST_CASE(other_drivers_are_told_for_spirv_if_they_know_the_option) {
    BOOST_TEST(loads_uniform(BlobFormat::spirv, "", device_of("other", "2.1")));
    BOOST_TEST(!loads_uniform(BlobFormat::spirv, "", device_of("other", "1.2")));
    BOOST_TEST(!loads_uniform(BlobFormat::driver, "", device_of("other", "2.1")));
}

BOOST_AUTO_TEST_CASE(only_the_kernels_release_may_change_in_mesas_names) {
    const char* rx_580 = "Radeon RX 580 (POLARIS10, DRM 3.40.0, 5.10.0-8-amd64, LLVM 11.0.1)";
    const char* updated = "Radeon RX 580 (POLARIS10, DRM 3.42.0, 5.15.0-1-amd64, LLVM 11.0.1)";
    BOOST_TEST(serves_renamed("Clover", rx_580, updated));
    BOOST_TEST(!serves_renamed("other", rx_580, updated));
    BOOST_TEST(!serves_renamed("Clover", rx_580, replace_all(updated, "11.0.1", "12.0.0").c_str()));
    BOOST_TEST(!serves_renamed("Clover", rx_580, replace_all(updated, "POLARIS10", "POLARIS11").c_str()));
    BOOST_TEST(serves_renamed("rusticl", "Radeon (radeonsi, navi23, ACO, DRM 3.57, 6.8.0-117-generic)",
                              "Radeon (radeonsi, navi23, ACO, DRM 3.61, 6.14.0)"));
}

BOOST_AUTO_TEST_CASE(rusticls_binary_gets_the_devices_present_name) {
    const auto rename = quirks_of(device_of("rusticl", "3.0")).renamed_binary;
    BOOST_TEST(rename(rusticl_binary(1, "old"), "a new one") == rusticl_binary(1, "a new one"));
    for (const std::string& other : {rusticl_binary(2, "old"), rusticl_binary(1, "old").substr(0, 20)})
        BOOST_TEST(rename(other, "new") == other);
}

BOOST_AUTO_TEST_CASE(the_names_of_intels_newer_families_are_selectors) {
    const auto ip_versions = [](const char* selector) {
        Strings versions;
        for (const Architecture& architecture : parse_selector(selector).architectures)
            versions.push_back(architecture.name);
        return join(versions, " ");
    };
    BOOST_CHECK_EQUAL(ip_versions("intel:lnl"), "20.4.4");
    BOOST_CHECK_EQUAL(ip_versions("intel:arl"), "12.70.4 12.74.4");
    BOOST_CHECK_EQUAL(ip_versions("intel:wcl"), "30.3.1");
    BOOST_CHECK_EQUAL(ip_versions("intel:nvl"), "30.4.4 30.5.4 35.10.4");
    BOOST_CHECK_EQUAL(ip_versions("intel:cri"), "35.11.0");
    BOOST_CHECK_EQUAL(ip_versions("intel:pvc-vg"), "12.61.7");
    BOOST_CHECK_EQUAL(ip_versions("intel:mtl-m"), "12.70.4");
    BOOST_CHECK_EQUAL(ip_versions("intel:mtl-p"), "12.71.4");
}

BOOST_AUTO_TEST_CASE(variables_that_change_code_are_known) {
    const std::pair<std::string_view, const char*> rows[] = {
        {amd_platform, "AMD_COMGR_DRIVER_OPTIONS_APPEND GPU_ENABLE_WAVE32_MODE GPU_ENABLE_WGP_MODE"},
        {"Intel(R) OpenCL Graphics",
         "NEOReadDebugKeys NEO_InjectApiBuildOptions NEO_OCL_InjectApiBuildOptions"},
        {"Intel(R) OpenCL", "CL_CONFIG_LLVM_OPTIONS"},
        {"clvk", "CLVK_CLSPV_OPTIONS CLVK_PHYSICAL_ADDRESSING CLVK_SPIRV_ARCH CLVK_CLSPV_LIBRARY_BUILTINS"}};
    for (const auto& [platform, variables] : rows)
        for (const std::string& variable : split(variables, ' '))
            BOOST_TEST(has_word(quirks_of(device_of(platform, "3.0")).injecting_variables, variable),
                       variable);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
