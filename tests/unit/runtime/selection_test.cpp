#include "core/format/entries.hpp"
#include "core/format/older_data.hpp"
#include "core/select/device_macros.hpp"
#include "core/select/matching.hpp"
#include "core/select/selector.hpp"
#include "core/support/fail.hpp"
#include "core/vendors/intel.hpp"
#include "identities.hpp"

#include <boost/test/unit_test.hpp>

namespace {

using namespace clembed::core;
using namespace reported;

// As the offline backends describe their blobs.
BlobInfo offline_blob(BlobFormat format, const char* toolchain) {
    BlobInfo blob;
    blob.format = format;
    blob.selector = "an offline selector";
    blob.toolchain = toolchain;
    blob.device.address_bits = "64";
    blob.device.host_system = "linux";
    return blob;
}

BlobInfo code_object(const char* target_id, Strings assumed = {}) {
    BlobInfo blob = offline_blob(BlobFormat::amdgpu, "");
    blob.device.name = target_id;
    blob.assumed_macros = std::move(assumed);
    return blob;
}

BlobInfo zebin(const char* name, const char* ocloc = "22.43.24595") {
    BlobInfo blob = offline_blob(BlobFormat::intel_gpu, ocloc);
    blob.device.architecture = parse_selector(cat({"intel:", name})).architectures.at(0).processor;
    return blob;
}

BlobInfo for_nvidia(BlobFormat format, const char* architecture, const char* toolchain) {
    BlobInfo blob = offline_blob(format, toolchain);
    blob.device.architecture = architecture;
    return blob;
}

BlobInfo from_driver(BlobFormat format, const Identity& device, const char* toolchain = "") {
    BlobInfo blob;
    blob.format = format;
    blob.device = device;
    blob.toolchain = toolchain;
    return blob;
}

Identity with(Identity device, std::string Identity::*field, const char* value) {
    device.*field = value;
    return device;
}

// Why the blob does not fit; empty if it does.
std::string device_difference(const BlobInfo& blob, const Identity& device) {
    const Mismatch mismatch = device_mismatch(blob, device);
    return mismatch ? describe(*mismatch) : "";
}

boost::test_tools::predicate_result refused(const BlobInfo& blob, const Identity& device,
                                            const char* reason) {
    const std::string difference = device_difference(blob, device);
    boost::test_tools::predicate_result result(contains(difference, reason));
    result.message() << "the difference is: " << difference;
    return result;
}

} // namespace

#define FITS(blob, device) BOOST_TEST(device_difference(blob, device) == "")

BOOST_AUTO_TEST_CASE(amd_code_needs_the_same_processor) {
    FITS(code_object("gfx1032"), radeon_6600);
    FITS(code_object("gfx803"), radeon_580);
    FITS(code_object("gfx1035"), radeon_on_pal);
    BOOST_TEST(refused(code_object("gfx1030"), radeon_6600, "target ID"));
    BOOST_TEST(refused(code_object("gfx90"), vega_64, "target ID"));
    BOOST_TEST(refused(code_object("gfx803"), baffin, "target ID"));
}

BOOST_AUTO_TEST_CASE(amd_features_must_agree_where_the_blob_states_them) {
    const Identity mi100 = with(vega_64, &Identity::name, mi100_name);
    for (const char* target : {"gfx908", "gfx908:xnack-", "gfx908:sramecc+", "gfx908:xnack-:sramecc+"})
        FITS(code_object(target), mi100);
    for (const char* target : {"gfx908:xnack+", "gfx908:sramecc-", "gfx908:sramecc+:xnack+"})
        BOOST_TEST(refused(code_object(target), mi100, "target ID"));
    FITS(code_object("gfx900"), vega_64);
    BOOST_TEST(refused(code_object("gfx1032:xnack-"), radeon_6600, "target ID"));
}

BOOST_AUTO_TEST_CASE(amd_code_needs_a_driver_that_loads_it) {
    BOOST_TEST(refused(code_object("gfx803"), early_rocm, "code object"));
    BOOST_TEST(refused(code_object("gfx803"), with(baffin, &Identity::name, "gfx803"), "code object"));
    BOOST_TEST(refused(code_object("gfx1032"), with(radeon_6600, &Identity::platform_name, "rusticl"),
                       "platform name"));
    BOOST_TEST(
        refused(code_object("gfx1032"), with(radeon_6600, &Identity::address_bits, "32"), "address bits"));
    BOOST_TEST(refused(code_object("gfx1032"),
                       with(radeon_6600, &Identity::injected_options, "AMD_OCL_BUILD_OPTIONS=-O0"),
                       "injected options"));
}

BOOST_AUTO_TEST_CASE(assumed_macros_must_be_provable) {
    const Identity device = with(radeon_6600, &Identity::extensions, rocm_extensions);
    const auto assuming = [](const char* assumption) { return code_object("gfx1032", {assumption}); };
    for (const char* right :
         {"cl_khr_fp64=1", "cl_amd_media_ops=1", "cl_intel_subgroups", "__AMDGCN__=1", "cl_khr_subgroups",
          "cl_khr_gl_sharing", "__gfx1030__", "__OPENCL_VERSION__=120 200", "__NV_CL_C_VERSION"})
        FITS(assuming(right), device);
    for (const char* wrong : {"cl_khr_fp16", "cl_intel_subgroups=1", "__OPENCL_VERSION__=120", "__AMDGCN__",
                              "cl_khr_subgroups=1"})
        BOOST_TEST(refused(assuming(wrong), device, "it takes"));
    // ROCm defines the macro of its own processor only if it uses no precompiled header.
    for (const char* unknown : {"__gfx1032__=1", "__gfx1032__", "FP_FAST_FMAF", "__opencl_c_fp64=1"})
        BOOST_TEST(refused(assuming(unknown), device, "no query tells"));
}

BOOST_AUTO_TEST_CASE(the_default_language_is_known_only_where_drivers_keep_the_rule) {
    BOOST_TEST(device_macro("__OPENCL_C_VERSION__", radeon_6600) == "120");
    BOOST_TEST(device_macro("__OPENCL_C_VERSION__", uhd_770) == "120");
    BOOST_TEST(device_macro("__OPENCL_C_VERSION__", h200) == unknown_value);
}

BOOST_AUTO_TEST_CASE(on_nvidia_the_language_sets_the_devices_version) {
    BOOST_TEST(device_macro("__OPENCL_VERSION__", h200) == "300");
    BOOST_TEST(device_macro("__OPENCL_VERSION__", h200, "-cl-std=CL1.2") == "120");
    BOOST_TEST(device_macro("__OPENCL_VERSION__", uhd_770, "-cl-std=CL1.2") == "300");
}

BOOST_AUTO_TEST_CASE(each_familys_selector_matches_its_own_gpus_and_all_matches_any) {
    const std::pair<const char*, const Identity*> families[] = {
        {"nvidia:all", &h200}, {"amd:all", &radeon_6600}, {"intel:all", &uhd_770}};
    for (const auto& [selector, own] : families) {
        for (const auto& other : families)
            BOOST_TEST(matches(parse_selector(selector), *other.second) == (other.second == own), selector);
        BOOST_TEST(matches(parse_selector("all"), *own));
    }
    BOOST_TEST(!matches(parse_selector("all"), with(radeon_6600, &Identity::name, "gfx803")));
    BOOST_TEST(!matches(parse_selector("all"), with(uhd_770, &Identity::architecture, "0x02400009")));
}

BOOST_AUTO_TEST_CASE(a_pci_id_is_stored_but_is_no_part_of_a_cache_key) {
    const Identity coarse = with(uhd_770, &Identity::pci_id, "4680");
    BOOST_TEST(decode_identity(encode(coarse)).pci_id == "4680");
    BOOST_TEST((cache_key({}, coarse, coarse.name) == cache_key({}, uhd_770, uhd_770.name)));
}

// Releases that stored no revisions did not check the caching policy of code for Xe3.
BOOST_AUTO_TEST_CASE(an_older_releases_zebin_for_xe3_is_outdated) {
    for (const auto& [gpu, outdated] : {std::pair{"bmg-g21", false}, {"ptl-h", true}}) {
        BlobInfo blob = zebin(gpu);
        blob.revisions = infer_revisions(blob);
        BOOST_TEST(why_outdated(blob).has_value() == outdated, gpu);
    }
}

BOOST_AUTO_TEST_CASE(a_zebin_needs_the_same_ip_version) {
    FITS(zebin("arl-h"), arc_140t);
    FITS(zebin("rpl-s"), uhd_770);
    FITS(zebin("acm-g10"), arc_a770);
    FITS(zebin("12.55.8"), arc_a770);
    BOOST_TEST(refused(zebin("tgllp"), uhd_770, "IP version"));
    BOOST_TEST(refused(zebin("acm-g11"), arc_a770, "IP version"));
    BOOST_TEST(refused(zebin("12.55.4"), arc_a770, "IP version"));
    BOOST_TEST(refused(zebin("acm-g10"), arc_on_old_driver, "IP version"));
}

BOOST_AUTO_TEST_CASE(a_zebin_needs_intels_driver_no_older_than_its_ocloc) {
    FITS(zebin("arl-h", "23.43.27642"), arc_140t);
    BOOST_TEST(refused(zebin("arl-h", "23.43.27643"), arc_140t, "newer than this driver"));
    BOOST_TEST(refused(zebin("arl-h", "24.05.028454"), arc_140t, "newer than this driver"));
    BOOST_TEST(refused(zebin("acm-g10"), arc_a750, "host system"));
    BOOST_TEST(refused(zebin("arl-h"),
                       with(arc_140t, &Identity::platform_name, "Portable Computing Language"),
                       "platform name"));
}

BOOST_AUTO_TEST_CASE(a_cubin_from_ptxas_needs_its_capability_and_no_older_cuda_release) {
    FITS(for_nvidia(BlobFormat::cubin, "sm_86", "13"), rtx_3050);
    FITS(for_nvidia(BlobFormat::cubin, "sm_90", "13"), h200);
    FITS(for_nvidia(BlobFormat::cubin, "sm_61", "12"), gtx_1080_ti);
    BOOST_TEST(refused(for_nvidia(BlobFormat::cubin, "sm_80", "13"), rtx_3050, "architecture"));
    BOOST_TEST(
        refused(for_nvidia(BlobFormat::cubin, "sm_86", "13"), rtx_3080, "from CUDA 13, which is newer"));
    FITS(for_nvidia(BlobFormat::cubin, "sm_86", "12"), rtx_3050);
    FITS(for_nvidia(BlobFormat::cubin, "sm_61", "12.9"), gtx_1080_ti);
    BOOST_TEST(refused(for_nvidia(BlobFormat::cubin, "sm_86", "13"),
                       with(rtx_3050, &Identity::host_system, "windows"), "host system"));
}

BOOST_AUTO_TEST_CASE(a_cubin_from_a_driver_fits_any_model_and_later_drivers) {
    const BlobInfo cubin = from_driver(BlobFormat::cubin, rtx_3050);
    FITS(cubin, with(rtx_3050, &Identity::name, "NVIDIA GeForce RTX 3080 Laptop GPU"));
    FITS(cubin, with(rtx_3050, &Identity::driver_version, "590.99"));
    FITS(cubin, with(h200, &Identity::architecture, "sm_86"));
    FITS(from_driver(BlobFormat::cubin, rtx_3080), rtx_3050);
    BOOST_TEST(refused(cubin, rtx_3080, "from CUDA 13, which is newer"));
}

BOOST_AUTO_TEST_CASE(the_newest_cubin_and_the_highest_ptx_rank_first) {
    const auto rank = [](const BlobInfo& blob) { return rule_for(blob.format).rank(blob); };
    const auto cubin = [&](const char* release) {
        return rank(for_nvidia(BlobFormat::cubin, "sm_86", release));
    };
    const auto ptx = [&](const char* target, const char* version) {
        return rank(for_nvidia(BlobFormat::ptx, target, version));
    };
    BOOST_TEST(cubin("12.9") > cubin("12"));
    BOOST_TEST(cubin("13") > cubin("12.9"));
    BOOST_TEST(rank(from_driver(BlobFormat::cubin, rtx_3050)) > cubin("13.0"));
    BOOST_TEST(ptx("sm_100", "8.6") > ptx("sm_90", "9.0"));
    BOOST_TEST(ptx("sm_90", "9.0") > ptx("sm_90", "7.8"));
    BOOST_TEST(ptx("sm_52", "6.0") > ptx("compute_50", "6.0"));
}

BOOST_AUTO_TEST_CASE(all_of_nvidia_is_any_of_its_gpus) {
    for (const Identity& device : {h200, gtx_1080_ti, with(h200, &Identity::architecture, "sm_990")}) {
        BOOST_TEST(matches(parse_selector("nvidia:all"), device));
        FITS(for_nvidia(BlobFormat::ptx, "compute_50", "6.0"), device);
    }
    for (const Identity& device : {radeon_6600, uhd_770})
        BOOST_TEST(!matches(parse_selector("nvidia:all"), device));
    BOOST_TEST(!matches(parse_selector("nvidia:sm_50"), with(h200, &Identity::architecture, "compute_50")));
}

BOOST_AUTO_TEST_CASE(ptx_needs_no_less_capability_and_a_driver_that_knows_its_version) {
    FITS(for_nvidia(BlobFormat::ptx, "sm_80", "7.0"), rtx_3080);
    FITS(for_nvidia(BlobFormat::ptx, "sm_86", "7.1"), rtx_3080);
    FITS(from_driver(BlobFormat::ptx, gtx_1080_ti, "8.3"), rtx_3050);
    BOOST_TEST(refused(for_nvidia(BlobFormat::ptx, "sm_86", "7.2"), rtx_3080, "newer than this driver"));
    BOOST_TEST(refused(for_nvidia(BlobFormat::ptx, "sm_90", "7.0"), rtx_3050, "architecture"));
    BOOST_TEST(refused(for_nvidia(BlobFormat::ptx, "sm_80a", "7.0"), rtx_3050, "architecture"));
    BOOST_TEST(refused(for_nvidia(BlobFormat::ptx, "sm_80", "7.0"),
                       with(rtx_3050, &Identity::platform_name, "Portable Computing Language"),
                       "platform name"));
}

BOOST_AUTO_TEST_CASE(spirv_needs_its_version_listed) {
    // As intel/compute-runtime 656 reports.
    const Identity device = with(uhd_770, &Identity::il_versions, "SPIR-V_1.2 ");
    FITS(offline_blob(BlobFormat::spirv, "1.2"), device);
    BOOST_TEST(refused(offline_blob(BlobFormat::spirv, "1.3"), device, "does not list"));
    BOOST_TEST(refused(offline_blob(BlobFormat::spirv, "1.0"), radeon_6600, "does not list"));
    BOOST_TEST(refused(offline_blob(BlobFormat::spirv, "1.2"), with(device, &Identity::address_bits, "32"),
                       "address bits"));
}

BOOST_AUTO_TEST_CASE(a_drivers_binary_needs_each_exact_field) {
    const BlobInfo binary = from_driver(BlobFormat::driver, radeon_6600);
    for (const IdentityField& field : identity_fields) {
        const std::string difference = device_difference(binary, with(radeon_6600, field.member, "other"));
        BOOST_TEST((field.exact ? contains(difference, field.label) : difference.empty()), field.label);
    }
}

BOOST_AUTO_TEST_CASE(a_processor_under_pocl_goes_by_its_vendor_string_alone) {
    Identity epyc;
    epyc.platform_name = "Portable Computing Language";
    epyc.type = "cpu";
    epyc.vendor = "AuthenticAMD";
    epyc.vendor_id = intel_vendor_id;
    BOOST_TEST(matches(parse_selector("vendor:amd"), epyc));
    BOOST_TEST(!matches(parse_selector("vendor:intel"), epyc));
    BOOST_TEST(matches(parse_selector("vendor:amd"), radeon_6600));
}

BOOST_AUTO_TEST_CASE(offline_selectors_match_their_devices) {
    const std::vector<std::pair<const char*, const Identity*>> pairs{{"amd:gfx1032", &radeon_6600},
                                                                     {"amd:gfx900", &vega_64},
                                                                     {"intel:dg2", &arc_a770},
                                                                     {"intel:arl-h", &arc_140t},
                                                                     {"nvidia:sm_86", &rtx_3050}};
    for (const auto& [selector, own] : pairs)
        for (const auto& other : pairs)
            BOOST_TEST(matches(parse_selector(selector), *other.second) == (other.second == own),
                       selector << " on " << other.second->name);
}

BOOST_AUTO_TEST_CASE(an_architecture_with_a_suffix_matches_its_own_processor) {
    BOOST_TEST(matches(parse_selector("nvidia:sm_90a"), h200));
    BOOST_TEST(!matches(parse_selector("nvidia:sm_90a"), rtx_3050));
    BOOST_CHECK_THROW(parse_selector("nvidia:sm_a"), clembed::Error);
}

BOOST_AUTO_TEST_CASE(an_extension_is_matched_as_a_whole_word) {
    const Identity device = with(h200, &Identity::extensions, "cl_khr_fp64 cl_APPLE_gl_sharing");
    BOOST_TEST(matches(parse_selector("extension:cl_khr_fp64"), device));
    BOOST_TEST(matches(parse_selector("extension:cl_APPLE_gl_sharing"), device));
    BOOST_TEST(!matches(parse_selector("extension:cl_khr_fp"), device));
    BOOST_TEST(!matches(parse_selector("extension:cl_khr_fp16"), device));
}
