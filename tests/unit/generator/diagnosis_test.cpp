#include "checkout.hpp"

#include "programs/diagnosis.hpp"
#include "system/messages.hpp"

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

    // The build's outcome without REQUIRED, and then with it.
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

BOOST_AUTO_TEST_SUITE(diagnosis)

using Kind = CompileResult::Kind;

BOOST_AUTO_TEST_CASE(a_kernel_error_fails_the_build_unless_another_device_compiled_it) {
    BOOST_CHECK_EQUAL(Build("native").with(Kind::compiled).outcomes(), "quiet, quiet");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::failed).outcomes(), "error, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::failed).with(Kind::compiled).outcomes(), "warning, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::unsupported).with(Kind::failed).outcomes(), "error, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::unsupported).outcomes(), "warning, error");
    BOOST_CHECK_EQUAL(Build("native").with(Kind::no_kernels).outcomes(), "warning, error");
}

BOOST_AUTO_TEST_CASE(an_optional_program_gets_a_note_for_each_missing_blob) {
    Build build("cpu gpu");
    build.optional = true;
    const Diagnosis diagnosis = diagnose(build.with(Kind::failed));
    BOOST_TEST((diagnosis.errors.empty() && diagnosis.warnings.empty()));
    BOOST_CHECK_EQUAL(join(diagnosis.notes, "\n"),
                      "a.cl is OPTIONAL, and gets no blob for cpu: it does not compile there\n"
                      "a.cl has no blob for \"gpu\": this machine has no GPU");
    build.needs_a_blob = true;
    BOOST_TEST(mentions(build.errors(), "Remove NO_SOURCE"));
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

BOOST_AUTO_TEST_CASE(an_offline_blob_does_not_count_for_another_selector) {
    Build build("gpu nvidia:sm_90");
    build.with(Kind::compiled, "nvidia:sm_90").results.front().blobs.front().info = blob_for("gpu");
    BOOST_CHECK_EQUAL(build.outcomes(), "warning, error");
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
    build.results.front().offline_selector = build.selectors.front();
    BOOST_CHECK_EQUAL(build.outcomes(), "warning, error");
    build.packs.front().adopted.front().device.architecture = "sm_90";
    BOOST_CHECK_EQUAL(build.outcomes(), "quiet, quiet");
}

BOOST_AUTO_TEST_CASE(a_gap_is_judged_like_a_result_of_its_own) {
    Build build("nvidia:all");
    CompileResult gap = Build("").with(Kind::unsupported, "nvidia:sm_52").results.front();
    gap.offline_selector = parse_selector(gap.device);
    build.with(Kind::compiled, "nvidia:all").results.front().gaps = {gap};
    BOOST_CHECK_EQUAL(build.outcomes(), "warning, error");
    BOOST_TEST(mentions(build.errors(), "a.cl gets no blob for nvidia:sm_52"));
}

BOOST_AUTO_TEST_CASE(a_pack_from_one_gpu_does_not_stand_in_for_all) {
    Build build("nvidia:all");
    build.with(Kind::unsupported, "nvidia:all").packs = {{"p.clpack", {blob_for("gpu")}, {}}};
    build.results.front().offline_selector = build.selectors.front();
    build.packs.front().adopted.front().device.architecture = "sm_90";
    BOOST_CHECK_EQUAL(build.outcomes(), "warning, error");
    build.packs.front().adopted.front().selector = "nvidia:all";
    BOOST_CHECK_EQUAL(build.outcomes(), "quiet, quiet");
}

BOOST_AUTO_TEST_CASE(a_warning_has_nothing_that_msbuild_takes_for_an_error) {
    BOOST_CHECK_EQUAL(
        without_errors("a.cl:1:2: error: x\nError: y\nptxas fatal error   : z\nwith error code: -11\n"),
        "a.cl:1:2: warning: x\nwarning: y\nptxas warning   : z\nwith warning code: -11\n");
    for (const char* harmless :
         {"1 error generated.", "#error: x", "int errors: 2", "an error in the text: here"})
        BOOST_CHECK_EQUAL(without_errors(harmless), harmless);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
