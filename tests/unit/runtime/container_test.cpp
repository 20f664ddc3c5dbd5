#include "support/forgery.hpp"
#include "unit/project.hpp"

#include "core/format/entries.hpp"

#include <algorithm>

namespace clembed::test {
namespace {

using namespace std::string_view_literals;

// A zstd frame of one run: 100 times "x".
constexpr std::string_view run_frame = "\x28\xb5\x2f\xfd\x20\x64\x23\x03\x00x"sv;

Entry zstd_entry(std::string_view frame, std::uint64_t size) {
    return {EntryType::text, {5, 6}, "", Codec::zstd, size, checksum(frame), frame};
}

std::string sample_container() {
    Entries entries{plain_entry(EntryType::program, {1, 2}, "about", ""),
                    plain_entry(EntryType::blob, {3, 4}, "device", "machine code")};
    if (CLEMBED_COMPRESSION)
        entries.push_back(zstd_entry(run_frame, 100));
    return write_container(entries);
}

std::string forged(std::size_t offset, std::uint64_t value, int size) {
    std::string bytes = sample_container();
    overwrite(bytes, offset, value, size);
    repair_header_checksums(bytes);
    return bytes;
}

} // namespace

BOOST_AUTO_TEST_SUITE(container)

BOOST_AUTO_TEST_CASE(entries_come_back) {
    const std::string bytes = sample_container();
    const Entries entries = read_container(bytes);
    const Entry* blob = find_entry(entries, EntryType::blob, {3, 4});
    BOOST_REQUIRE(blob != nullptr);
    BOOST_CHECK_EQUAL(blob->metadata, "device");
    BOOST_CHECK_EQUAL(read_payload(*blob), "machine code");
    BOOST_TEST(find_entry(entries, EntryType::text, {3, 4}) == nullptr);
    BOOST_CHECK_EQUAL(container_size(bytes + "more"), bytes.size());
    BOOST_TEST(read_container(write_container({})).empty());
}

BOOST_AUTO_TEST_CASE(every_cut_and_every_flipped_bit_is_noticed) {
    const std::string bytes = sample_container();
    BOOST_REQUIRE_EQUAL(error_on_opening(bytes), "");
    BOOST_TEST(mentions(error_on_opening(bytes + '\0'), "damaged"));
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        BOOST_TEST_INFO_SCOPE("byte " << at);
        BOOST_TEST(mentions(error_on_opening(bytes.substr(0, at)), "damaged"));
        for (int bit = 0; bit < 8; ++bit) {
            std::string changed = bytes;
            changed[at] = static_cast<char>(changed[at] ^ (1 << bit));
            BOOST_TEST(mentions(error_on_opening(changed), "damaged"));
            BOOST_CHECK_EQUAL(container_size(changed), at < header_size ? 0 : bytes.size());
        }
    }
}

BOOST_AUTO_TEST_CASE(a_damaged_payload_costs_only_its_own_entry) {
    std::string bytes =
        write_container({plain_entry({}, {}, "", "first"), plain_entry({}, {}, "", "second")});
    bytes.back() = 'D';
    const Entries entries = read_container(bytes);
    BOOST_CHECK_EQUAL(read_payload(entries[0]), "first");
    BOOST_TEST(mentions(error_of([&] { read_payload(entries[1]); }), "checksum"));
}

BOOST_AUTO_TEST_CASE(one_models_entries_are_read_without_those_of_others) {
    Entries entries{plain_entry({}, {}, "for all", "a"), plain_entry({}, {}, "other", "b"),
                    plain_entry({}, {}, "mine", "c")};
    entries[1].device_hint = 7;
    entries[2].device_hint = 9;
    const std::string bytes = replace_all(write_container(entries), "other", "OTHER");
    const Entries read = read_container(bytes, 9);
    BOOST_REQUIRE_EQUAL(read.size(), 2U);
    BOOST_CHECK_EQUAL(cat({read[0].metadata, " ", read[1].metadata, " ", read_payload(read[1])}),
                      "for all mine c");
    BOOST_TEST(mentions(error_of([&] { read_container(bytes, 7); }), "metadata"));
    BOOST_TEST(mentions(error_of([&] { read_container(bytes); }), "metadata"));
}

BOOST_AUTO_TEST_CASE(a_newer_version_says_so) {
    BOOST_CHECK_EQUAL(
        error_on_opening(forged(version_offset, 2, 4)),
        "written in format version 2, which is newer than this clembed reads (1): update clembed\n");
}

BOOST_AUTO_TEST_CASE(an_unknown_type_or_codec_costs_only_its_own_entry) {
    Entry newer = plain_entry(static_cast<EntryType>(200), {}, "", "first");
    newer.codec = static_cast<Codec>(200);
    const std::string bytes = write_container({newer, plain_entry(EntryType::text, {}, "", "second")});
    const Entries entries = read_container(bytes);
    BOOST_TEST(mentions(error_of([&] { read_payload(entries[0]); }), "newer than this clembed"));
    BOOST_CHECK_EQUAL(read_payload(entries[1]), "second");
}

BOOST_AUTO_TEST_CASE(a_size_that_lies_is_refused_though_its_checksums_hold) {
    BOOST_TEST(mentions(error_on_opening(forged(index_size_offset, 0xffffffff, 4)), "runs past the end"));
    BOOST_TEST(mentions(error_on_opening(forged(index_size_offset, 0, 4)), "belongs to no entry"));
    BOOST_TEST(mentions(error_on_opening(forged(total_size_offset, ~std::uint64_t{0}, 8)), "cut short"));
    BOOST_TEST(
        mentions(error_on_opening(forged(header_size + 21, 0x7fffffffffffffff, 8)), "runs past the end"));
    Entry entry = plain_entry(EntryType::blob, {}, "", "x");
    entry.size = std::uint64_t{1} << 60;
    BOOST_TEST(mentions(error_on_opening(write_container({entry})), "size is wrong"));
}

#if CLEMBED_COMPRESSION
// "Size is wrong" is the message of the check that precedes the allocation.
BOOST_AUTO_TEST_CASE(a_compressed_size_that_lies_is_refused_before_allocation) {
    BOOST_CHECK_EQUAL(read_payload(zstd_entry(run_frame, 100)), std::string(100, 'x'));
    for (const std::uint64_t size : {std::uint64_t{101}, std::uint64_t{1} << 30, std::uint64_t{1} << 60}) {
        BOOST_TEST(mentions(error_of([&] { read_payload(zstd_entry(run_frame, size)); }), "size is wrong"));
        // Here the zstd frame's header states the same wrong size as the entry.
        const std::string frame =
            cat({"\x28\xb5\x2f\xfd\xe0", Writer().fixed(size, 8).bytes(), run_frame.substr(6)});
        BOOST_TEST(mentions(error_of([&] { read_payload(zstd_entry(frame, size)); }),
                            size == 101 ? "does not decompress" : "size is wrong"));
    }
}
#endif

BOOST_AUTO_TEST_CASE(numbers_have_a_fixed_byte_order) {
    BOOST_CHECK_EQUAL(Writer().fixed(0x0102, 2).number(300).string("a").bytes(), "\x02\x01\xac\x02\x01"
                                                                                 "a");
    BOOST_CHECK_EQUAL(Reader(Writer().number(~std::uint64_t{0}).bytes()).number(), ~std::uint64_t{0});
    BOOST_TEST(mentions(error_of([] { Reader(std::string(11, '\x80')).number(); }), "too long"));
    BOOST_TEST(mentions(error_of([] { Reader("\xff\xff\xff\xff\x0f").strings(); }), "a list runs past"));
}

BOOST_AUTO_TEST_CASE(records_can_grow_but_not_shrink) {
    ProgramInfo program;
    program.name = "name";
    program.units.push_back(
        {"unit", {1, 2}, {3, 4}, settings_of("-DF(x)=x=1 -UA -w"), {{"gpu", {}}}, {"N"}, false});
    BlobInfo blob;
    blob.device.features = "images";
    blob.recorded = settings_of("-DN=8");
    blob.assumed_macros = {"A", "B=1"};
    const SourceTree tree{{{"a.cl", {1, 2}, {{"<x.h>", 1}}}, {"x.h", {3, 4}, {}}}, {0}};
    // A record may end where it did before a field was appended to it.
    const auto check = [](const std::string& bytes, auto decode,
                          const std::vector<std::size_t>& earlier_sizes = {}) {
        BOOST_TEST((encode(decode(bytes + "a later field")) == bytes));
        for (std::size_t size = 0; size < bytes.size(); ++size)
            if (std::count(earlier_sizes.begin(), earlier_sizes.end(), size) == 0)
                BOOST_TEST(mentions(error_of([&] { decode(bytes.substr(0, size)); }), "damaged"));
    };
    const std::size_t before_link = encode(program).size();
    program.link_options = "-w";
    const std::size_t before_launches = encode(program).size();
    program.launches = {{"kernel", "8x1x1", true}};
    const std::size_t before_checks = encode(program).size();
    program.checks = Digest{5, 6};
    check(encode(program), decode_program, {before_link, before_launches, before_checks});
    // An empty route and an empty list of revisions take one byte each.
    const std::size_t before_route = encode(blob).size() - 2;
    blob.route = "a route";
    const std::size_t before_revisions = encode(blob).size() - 1;
    blob.revisions = current_revisions(blob);
    check(encode(blob), decode_blob, {before_route, before_revisions});
    check(encode(tree), decode_tree);
    BOOST_TEST(mentions(error_of([] { decode_tree(encode(SourceTree{{}, {0}})); }), "a file that it lacks"));
    BOOST_TEST(mentions(error_of([] { decode_program(encode(ProgramInfo{})); }), "has no text"));
}

BOOST_AUTO_TEST_CASE(a_blob_key_follows_the_code_and_nothing_else) {
    ProgramInfo program;
    program.units.resize(2);
    const auto changes_key = [&](auto change) {
        ProgramInfo changed = program;
        change(changed);
        return blob_key(changed, 0) != blob_key(program, 0);
    };
    BOOST_TEST(changes_key([](ProgramInfo& p) { p.units[0].code.high = 1; }));
    BOOST_TEST(changes_key([](ProgramInfo& p) { p.units[1].code.high = 1; }));
    BOOST_TEST(changes_key([](ProgramInfo& p) { p.units[1].settings = settings_of("-DN"); }));
    BOOST_TEST(changes_key([](ProgramInfo& p) { p.units[1].device_settings.push_back({"gpu", {}}); }));
    BOOST_TEST(changes_key([](ProgramInfo& p) { p.library = true; }));
    BOOST_TEST(!changes_key([](ProgramInfo& p) { p.name = p.units[0].name = "moved"; }));
    BOOST_TEST(!changes_key([](ProgramInfo& p) { p.units[0].tree.low = 1; }));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
