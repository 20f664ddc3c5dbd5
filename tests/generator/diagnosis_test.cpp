#include "checkout.hpp"

#include "build/diagnosis.hpp"
#include "build/missing_feature.hpp"

namespace clembed::test {
namespace {

Identity device_of_type(const std::string& type) {
    Identity device;
    device.type = type;
    device.version = "OpenCL 1.2";
    device.language_version = "OpenCL C 1.2";
    return device;
}

BlobInfo blob_for(const std::string& type) {
    BlobInfo blob;
    blob.device = device_of_type(type);
    return blob;
}

// A build of a.cl on a machine with one CPU device.
struct Build : BuildFacts {
    explicit Build(std::string_view written) {
        subject = "a.cl";
        devices = {device_of_type("cpu")};
        selectors_written = true;
        for (const std::string& selector : split(written, ' '))
            selectors.push_back(parse_selector(selector));
    }

    Build& with(CompileResult::Kind kind, const std::string& device = "cpu") {
        CompileResult& result = results.emplace_back();
        result.kind = kind;
        result.device = device;
        if (kind == CompileResult::Kind::compiled)
            result.blobs.push_back({blob_for("cpu"), ""});
        return *this;
    }

    // What it gives as it is, and then under REQUIRED.
    std::string outcomes() {
        Strings words;
        for (const bool flag : {false, true}) {
            required = flag;
            const Diagnosis diagnosis = diagnose(*this);
            words.push_back(!diagnosis.errors.empty()    ? "error"
                            : diagnosis.warnings.empty() ? "quiet"
                                                         : "warning");
        }
        return join(words, ", ");
    }

    std::string errors() const { return join(diagnose(*this).errors, "\n"); }
};

} // namespace

BOOST_AUTO_TEST_SUITE(judging)

using Kind = CompileResult::Kind;

BOOST_AUTO_TEST_CASE(a_kernel_error_fails_the_build_unless_another_device_compiled_it) {
    BOOST_CHECK_EQUAL(Build("native").with(Kind::compiled).outcomes(), "quiet, quiet");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::failed).outcomes(), "error, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::failed).with(Kind::compiled).outcomes(), "warning, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::unsupported).with(Kind::failed).outcomes(), "error, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::unsupported).outcomes(), "warning, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::no_kernels).outcomes(), "warning, error");
}

BOOST_AUTO_TEST_CASE(a_selector_needs_a_device_or_a_pack) {
    Build build("cpu gpu");
    BOOST_CHECK_EQUAL(build.with(Kind::compiled).outcomes(), "warning, error");
    BOOST_CHECK_EQUAL(build.errors(),
                      "a.cl has no blob for \"gpu\": this machine has no GPU. Remove REQUIRED, "
                      "or add a captured pack with PREBUILT");
    build.packs = {{"p.clpack", {blob_for("gpu")}, {}}};
    BOOST_CHECK_EQUAL(build.outcomes(), "quiet, quiet");
}

BOOST_AUTO_TEST_CASE(a_machine_without_devices_builds_what_ships_its_source) {
    Build build("native");
    build.devices.clear();
    build.selectors_written = false;
    BOOST_CHECK_EQUAL(build.outcomes(), "quiet, error");
    build.needs_a_blob = true;
    build.required = false;
    BOOST_TEST(mentions(build.errors(), "no OpenCL device. Remove NO_SOURCE"));
    build.packs = {{"p.clpack", {blob_for("gpu")}, {}}};
    BOOST_CHECK_EQUAL(build.outcomes(), "quiet, quiet");
}

BOOST_AUTO_TEST_CASE(each_pack_must_give_a_blob) {
    Build build("native");
    build.with(Kind::compiled).packs = {{"p.clpack", {}, {}}};
    BOOST_CHECK_EQUAL(build.outcomes(), "warning, error");
    build.packs.front().stale = {"old"};
    BOOST_TEST(mentions(build.errors(), "p.clpack is stale for a.cl: old"));
}

BOOST_AUTO_TEST_CASE(a_pack_stands_in_for_a_missing_offline_tool) {
    Build build("nvidia:sm_90");
    build.with(Kind::unsupported, "nvidia:sm_90").packs = {{"p.clpack", {blob_for("gpu")}, {}}};
    BOOST_CHECK_EQUAL(build.outcomes(), "warning, error");
    build.packs.front().adopted.front().device.architecture = "sm_90";
    BOOST_CHECK_EQUAL(build.outcomes(), "quiet, quiet");
}

BOOST_AUTO_TEST_CASE(a_feature_is_blamed_only_if_the_device_lacks_it_and_the_first_error_names_it) {
    Identity device = device_of_type("gpu");
    const char* doubles = "a.cl:1:1: error: use of type 'double' requires cl_khr_fp64 support";
    BOOST_CHECK_EQUAL(missing_feature(device, "", doubles), "doubles");
    BOOST_CHECK_EQUAL(missing_feature(device, "", "a.cl:1:1: error: unknown type name 'image2d_t'"),
                      "images");
    BOOST_CHECK_EQUAL(missing_feature(device, "", cat({"fp64.cl:1:1: error: expected ';'\n", doubles})), "");
    device.extensions = "cl_khr_icd cl_khr_fp64";
    BOOST_CHECK_EQUAL(missing_feature(device, "", doubles), "");
}

BOOST_AUTO_TEST_CASE(a_language_version_is_a_feature) {
    Identity device = device_of_type("gpu");
    BOOST_CHECK_EQUAL(missing_feature(device, "-w -cl-std=CL2.0", ""), "OpenCL C 2.0");
    BOOST_CHECK_EQUAL(missing_feature(device, "-cl-std=CL2.0", "a.cl:1:1: error: expected ';'"), "");
    BOOST_CHECK_EQUAL(missing_feature(device, "-cl-std=CL9.9", ""), "");
    device.version = "OpenCL 3.0";
    BOOST_CHECK_EQUAL(missing_feature(device, "-cl-std=CL3.0", ""), "");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
