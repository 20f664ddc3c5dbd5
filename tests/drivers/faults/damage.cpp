// Every cut and every flipped byte. The driver is told to refuse what it is given, which keeps each load
// cheap; the fault ICD still records it.
#include "fixture.hpp"

#include "stores/bundle_store.hpp"

namespace testing {
namespace {

using clembed::detail::BundleAccess;

const char* const refuse_everything = "clCreateProgramWithBinary,clCreateProgramWithSource";

// Each copy is a heap block of its exact size, so that AddressSanitizer sees a read past its end.
void for_each_damage(std::string_view intact, const std::function<void(std::string_view)>& check) {
    for (std::size_t at = 0; at < intact.size(); ++at) {
        const std::vector<char> cut(intact.begin(), intact.begin() + at);
        check({cut.data(), cut.size()});
        std::vector<char> flipped(intact.begin(), intact.end());
        flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
        check({flipped.data(), flipped.size()});
    }
}

std::string with_last_byte_flipped(std::string_view intact) {
    std::string bytes(intact);
    bytes.back() = static_cast<char>(~bytes.back());
    return bytes;
}

} // namespace

struct Damage : Watched {
    clembed::Program load_from(std::string_view blob_bytes, std::string_view source_bytes) const {
        const clembed::detail::EmbeddedBytes shared{source_bytes.data(), source_bytes.size()};
        return load({"tiny", "tiny", false, {blob_bytes.data(), blob_bytes.size()}, &shared, {}, ""});
    }

    static fault_icd::Observed offered_by(const std::function<void()>& action) {
        fault_icd::reset();
        error_of(action);
        return fault_icd::observed();
    }

    const std::string_view blobs = BundleAccess::blobs(small::tiny);
    const std::string_view sources = BundleAccess::sources(small::tiny);
};

BOOST_FIXTURE_TEST_SUITE(damage, Damage)

BOOST_AUTO_TEST_CASE(no_damaged_blob_reaches_the_driver) {
    const Fault fail("FAIL", refuse_everything);
    const fault_icd::Observed intact = offered_by([&] { load_from(blobs, sources); });
    BOOST_REQUIRE(intact.binaries.size() == 1U);
    for_each_damage(blobs, [&](std::string_view damaged) {
        const fault_icd::Observed offered = offered_by([&] { load_from(damaged, sources); });
        BOOST_REQUIRE(offered.binaries.empty() && offered.sources == intact.sources);
    });
}

BOOST_AUTO_TEST_CASE(no_damaged_source_reaches_the_driver_and_the_blob_still_does) {
    const Fault fail("FAIL", refuse_everything);
    const fault_icd::Observed intact = offered_by([&] { load_from(blobs, sources); });
    BOOST_REQUIRE(intact.sources.size() == 1U);
    for_each_damage(sources, [&](std::string_view damaged) {
        const fault_icd::Observed offered = offered_by([&] { load_from(blobs, damaged); });
        BOOST_REQUIRE(offered.binaries == intact.binaries);
        // The driver gets no source, or the intact one if the damage hit another program's file.
        BOOST_REQUIRE(offered.sources.empty() || offered.sources == intact.sources);
    });
}

BOOST_AUTO_TEST_CASE(no_damaged_cache_entry_reaches_the_driver) {
    load(small::spare, cached(""));
    const fs::path entry = files_in(cache).at(0);
    const Fault fail("FAIL", refuse_everything);
    const auto offered = [&] { return offered_by([&] { load(small::spare, cached("")); }); };
    BOOST_REQUIRE(offered().binaries.size() == 1U);
    for_each_damage(content_of(entry), [&](std::string_view damaged) {
        // Emptying the file first would make some file systems flush it each time.
        std::fstream(entry, std::ios::in | std::ios::out | std::ios::binary) << damaged;
        fs::resize_file(entry, damaged.size());
        const fault_icd::Observed seen = offered();
        BOOST_REQUIRE(seen.binaries.empty() && seen.sources.size() == 1);
    });
}

BOOST_AUTO_TEST_CASE(either_half_of_a_bundle_is_enough) {
    for (const std::string& damaged : {with_last_byte_flipped(blobs), std::string(blobs.substr(0, 100))}) {
        const clembed::Program program = load_from(damaged, sources);
        BOOST_TEST(gives(program, Origin::source, 7));
        BOOST_TEST(says(program.explain(), "damaged"));
    }
    BOOST_TEST(gives(load_from(blobs, sources.substr(1)), Origin::embedded, 7));
    BOOST_TEST(says(error_of([&] { load_from(blobs.substr(1), sources.substr(1)); }).what(), "damaged"));
}

// There are more bundles than load_all() unpacks ahead.
BOOST_AUTO_TEST_CASE(load_all_gives_the_driver_only_the_intact_blobs) {
    const std::string flipped = with_last_byte_flipped(blobs);
    const clembed::detail::EmbeddedBytes shared{sources.data(), sources.size()};
    const clembed::Bundle damaged("tiny", "tiny", false, {flipped.data(), flipped.size()}, &shared, {}, "");
    std::vector<const clembed::Bundle*> bundles(21, &small::tiny);
    bundles[1] = bundles[12] = &damaged;

    const auto programs = clembed::load_all({bundles.data(), bundles.size()}, context.get(), device);
    const std::vector<std::string> offered = fault_icd::observed().binaries;
    BOOST_TEST(offered == std::vector<std::string>(19, offered.at(0)));
    for (std::size_t i = 0; i < bundles.size(); ++i)
        BOOST_TEST(gives(programs[i], bundles[i] == &damaged ? Origin::source : Origin::embedded, 7));
}

BOOST_AUTO_TEST_CASE(a_damaged_cache_entry_is_replaced) {
    load(small::spare, cached(""));
    const fs::path entry = files_in(cache).at(0);
    const std::string damaged = with_last_byte_flipped(content_of(entry));
    std::ofstream(entry, std::ios::binary) << damaged;
    const clembed::Program program = load(small::spare, cached(""));
    BOOST_TEST(gives(program, Origin::source, 7));
    BOOST_TEST(says(program.explain(), "damaged"));
    BOOST_TEST(gives(load(small::spare, cached("")), Origin::cache, 7));
}

BOOST_AUTO_TEST_CASE(a_newer_format_is_called_so) {
    std::string newer(blobs);
    ++newer[clembed::core::container_magic.size()];
    const clembed::Program program = load_from(newer, sources);
    BOOST_TEST(gives(program, Origin::source, 7));
    BOOST_TEST(says(program.explain(), "newer than this clembed reads"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
