// Blobs that no tool on this machine makes, forged from one that a driver made.
#include "fixture.hpp"

#include "stores/bundle_store.hpp"

namespace testing {
namespace {

using clembed::core::BlobInfo;

/// A bundle whose one blob is replaced by a copy for each edit.
class Forgery {
public:
    Forgery(const clembed::Bundle& original, const std::vector<std::function<void(BlobInfo&)>>& edits)
        : original_(original) {
        using namespace clembed::core;
        using namespace clembed::detail;
        Entries entries = read_container(BundleAccess::blobs(original));
        const Entry blob = entries.back();
        BOOST_REQUIRE(blob.type == EntryType::blob);
        entries.pop_back();
        Strings metadata(edits.size());
        for (std::size_t i = 0; i < edits.size(); ++i) {
            BlobInfo info = decode_blob(blob.metadata);
            edits[i](info);
            metadata[i] = encode(info);
            entries.emplace_back(blob).metadata = metadata[i];
        }
        blobs_ = write_container(entries);
        const std::string_view sources = BundleAccess::sources(original);
        sources_ = {sources.data(), sources.size()};
    }

    clembed::Bundle bundle() const {
        const char* name = original_.name().data();
        return {name, name, original_.is_library(), {blobs_.data(), blobs_.size()}, &sources_, {}, ""};
    }

private:
    const clembed::Bundle& original_;
    std::string blobs_;
    clembed::detail::EmbeddedBytes sources_{};
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(foreign, Watched)

BOOST_AUTO_TEST_CASE(a_blob_from_a_32_bit_process_is_withheld) {
    const Forgery forgery(small::tiny, {[](BlobInfo& blob) { blob.device.host_architecture = "x86"; }});
    const clembed::Program program = load(forgery.bundle());
    BOOST_TEST(gives(program, Origin::source, 7));
    BOOST_TEST(says(program.explain(), "its host architecture is \"x86\""));
    BOOST_TEST(fault_icd::observed().binaries.empty());
}

// As Intel's CPU runtime needs, whose blobs for AVX2 and for AVX-512 have one identity.
BOOST_AUTO_TEST_CASE(blobs_with_one_identity_are_each_tried_once) {
    const auto keep = [](BlobInfo&) {};
    const Forgery forgery(small::tiny, {keep, keep});
    {
        const Fault fail("FAIL", "clBuildProgram:1");
        BOOST_TEST(gives(load(forgery.bundle()), Origin::embedded, 7));
    }
    fault_icd::reset();
    const Fault fail("FAIL", "clCreateProgramWithBinary");
    BOOST_TEST(gives(load(forgery.bundle()), Origin::source, 7));
    BOOST_TEST(calls("clCreateProgramWithBinary") == 2);
}

BOOST_AUTO_TEST_CASE(il_is_not_taken_for_a_librarys_binary) {
    const Fault extension("CL_DEVICE_EXTENSIONS", "+ cl_khr_il_program");
    const Fault listed("CL_DEVICE_IL_VERSION", "SPIR-V_1.0");
    const Forgery forgery(helper::helper_one, {[](BlobInfo& blob) {
                              blob.format = clembed::core::BlobFormat::spirv;
                              blob.toolchain = "1.0";
                          }});
    const clembed::Bundle library = forgery.bundle();
    BOOST_TEST(gives(link(calls_helper, {library}), Origin::source, 21));
    BOOST_TEST(fault_icd::observed().binaries.empty());
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
