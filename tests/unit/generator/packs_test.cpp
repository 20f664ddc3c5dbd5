#include "checkout.hpp"

#include "programs/batch.hpp"
#include "programs/prebuilt.hpp"
#include "sources/unit_entries.hpp"
#include "stores/served_pack.hpp"
#include "support/dice.hpp"

namespace clembed::test {
namespace {

StoredProgram program_of(const std::string& text, std::string_view options = "") {
    return Checkout({{"src/a.cl", text}}).store("src/a.cl", options);
}

std::string metadata_of(BlobFormat format) {
    BlobInfo blob;
    blob.format = format;
    return encode(blob);
}

std::string pack_of(const Strings& payloads, BlobFormat format = BlobFormat::driver) {
    ContainerBuilder pack(best_codec);
    for (const std::string& payload : payloads)
        pack.add(EntryType::blob, {}, metadata_of(format), payload);
    return pack.bytes();
}

// The payloads in a file, or why it is refused.
std::string opened(const std::string& name, const std::string& bytes) {
    const Checkout folder({{name, bytes}});
    Strings payloads;
    const std::string error = error_of([&] {
        const PackFile file(folder.path(name));
        for (const Entry& entry : file.entries())
            payloads.push_back(read_payload(entry));
    });
    return error + join(payloads, " ");
}

} // namespace

BOOST_AUTO_TEST_SUITE(packs)

#if CLEMBED_COMPRESSION
BOOST_AUTO_TEST_CASE(a_damaged_cubin_costs_those_stored_against_it_but_not_the_ptx) {
    Dice dice(1);
    std::string code;
    while (code.size() < 20000)
        code += decimal(dice.below(1000));
    ContainerBuilder builder(Codec::zstd);
    const std::vector<BlobFormat> formats{BlobFormat::cubin, BlobFormat::cubin, BlobFormat::cubin,
                                          BlobFormat::ptx};
    for (std::size_t i = 0; i < formats.size(); ++i) {
        BlobInfo blob;
        blob.format = formats[i];
        blob.selector = "nvidia:sm_8" + decimal(i);
        builder.add(EntryType::blob, {}, encode(blob), code + decimal(i));
    }
    std::string bytes = builder.bytes();
    const Entries entries = read_container(bytes);
    ContainerBuilder last_cubin(Codec::zstd);
    last_cubin.copy(entries[2]);
    for (std::size_t i = 0; i < formats.size(); ++i) {
        BOOST_TEST((read_payload(entries[i]) == code + decimal(i)));
        BOOST_TEST((entries[i].stored.size() < 100) == (i == 1 || i == 2));
    }

    bytes[static_cast<std::size_t>(entries[0].stored.data() - bytes.data()) + 50] ^= 1;
    BOOST_TEST(mentions(error_of([&] { read_payload(entries[2]); }), "checksum"));
    BOOST_TEST((read_payload(entries[3]) == code + "3"));
    BOOST_TEST((read_payload(last_cubin.entries().front()) == code + "2"));
}
#endif

BOOST_AUTO_TEST_CASE(a_served_pack_reads_a_program_only_when_it_is_asked_for) {
    const auto pack_with = [](const std::string& second) {
        ContainerBuilder pack(Codec::none);
        pack.add(EntryType::blob, {1, 0}, metadata_of(BlobFormat::driver), "first");
        pack.add(EntryType::blob, {2, 0}, metadata_of(BlobFormat::driver), second);
        return pack.bytes();
    };
    const Checkout folder({{"p.clpack", pack_with("old")}});
    const detail::ServedPack pack(folder.path("p.clpack"));
    const Identity device;
    const auto payload_of = [&](Digest key) {
        return read_payload(pack.find({device, key, {}, {}, {}, {}}, Store::Reach::all).at(0));
    };
    BOOST_TEST(payload_of({1, 0}) == "first");

    write_file(folder.path("p.clpack"), "");
    BOOST_TEST(payload_of({1, 0}) == "first");
    BOOST_TEST(mentions(error_of([&] { payload_of({2, 0}); }), "shorter"));
    write_file(folder.path("p.clpack"), pack_with("new"));
    BOOST_TEST(mentions(error_of([&] { payload_of({2, 0}); }), "checksum"));
}

BOOST_AUTO_TEST_CASE(merging_keeps_each_distinct_blob_and_each_file_once) {
    ContainerBuilder merged(Codec::none);
    const std::string compressible(1000, 'x');
    for (const std::string& bytes :
         {pack_of({"avx2", compressible}), pack_of({"avx512", compressible, "avx2"})})
        for (const Entry& entry : read_container(bytes))
            merged.copy(entry);
    merged.add(EntryType::blob, {}, metadata_of(BlobFormat::ptx), "avx2");
    for (int i = 0; i < 2; ++i)
        merged.add(EntryType::text, {}, "", "text");
    Strings stored;
    for (const Entry& entry : merged.entries())
        stored.emplace_back(entry.stored);
    BOOST_CHECK_EQUAL(join(stored, " "), cat({"avx2 ", compressible, " avx512 avx2 text"}));
}

BOOST_AUTO_TEST_CASE(an_entry_is_compressed_only_where_that_helps) {
    const auto codec = [](BlobFormat format, std::size_t size) {
        const std::string bytes = pack_of({std::string(size, 'x')}, format);
        const Entry entry = read_container(bytes).front();
        BOOST_TEST((read_payload(entry) == std::string(size, 'x')));
        return entry.codec;
    };
    BOOST_TEST((codec(BlobFormat::driver, 5) == Codec::none));
    BOOST_TEST((codec(BlobFormat::ptx, 1000) == best_codec));
    BOOST_TEST((codec(BlobFormat::cubin, 1000) == best_codec));
}

BOOST_AUTO_TEST_CASE(a_damaged_blob_is_never_passed_on) {
    std::string bytes = pack_of({"blob"});
    bytes.back() = 'B';
    BOOST_TEST(mentions(error_of([&] { ContainerBuilder(best_codec).copy(read_container(bytes).front()); }),
                        "damaged"));
}

BOOST_AUTO_TEST_CASE(containers_are_found_in_any_executable) {
    const std::string one = pack_of({"one"});
    BOOST_CHECK_EQUAL(opened("app", cat({"code", container_magic, one, pack_of({"two"}), container_magic})),
                      "one two");
    BOOST_TEST(
        mentions(opened("app", "code" + one.substr(0, one.size() - 1)), "app: damaged: it is cut short"));
    BOOST_TEST(mentions(opened("app", "code"), "holds no clembed programs"));
    BOOST_TEST(mentions(opened("p.clpack", ""), "p.clpack: damaged"));
    BOOST_TEST(mentions(opened("p.clpack", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"));
}

BOOST_AUTO_TEST_CASE(a_blob_is_adopted_if_this_build_would_have_made_it) {
    const StoredProgram captured = program_of("N TILE", "-DN=1");
    BlobInfo blob;
    blob.program = captured.info.qualified_name();
    blob.recorded = settings_of("-DTILE=8");
    blob.settings = settings_of("-DN=1 -DTILE=8");
    ContainerBuilder pack(Codec::none);
    pack.add(EntryType::blob, blob_key(captured.info, 0), encode(blob), "code");
    const auto outcome = [&](const StoredProgram& built) {
        ProgramInputs inputs{built.info, built.sources.entries()};
        const PackResult result = PrebuiltPack("p.clpack", pack.entries()).adopt_blobs(inputs);
        return cat({decimal(inputs.prebuilt.size()), join(result.stale, "")});
    };
    BOOST_CHECK_EQUAL(outcome(program_of("N TILE", "-DN=1 -DTILE=4 -DUNUSED -w")), "1");
    BOOST_TEST(mentions(outcome(program_of("N TILE", "-DN=2")), "built with N=1, and this build has N=2"));
    StoredProgram edited = program_of("N + TILE", "-DN=1");
    BOOST_TEST(mentions(outcome(edited), "the source has changed"));
    edited.info.name = "another";
    BOOST_CHECK_EQUAL(outcome(edited), "0");
}

BOOST_AUTO_TEST_CASE(recorded_settings_that_give_one_program_are_compiled_once) {
    const StoredProgram program = Checkout({{"src/a.cl", "#include H\n"}, {"first/x.h", "TILE"}})
                                      .store("src/a.cl", "-DTILE=4 -DH=<x.h>");
    const auto same = [&](const char* a, const char* b) {
        return give_same_program(program.sources.entries(), program.unit(), {}, settings_of(a),
                                 settings_of(b));
    };
    BOOST_TEST(same("", "-DTILE=4 -DUNUSED -w"));
    BOOST_TEST(!same("", "-DTILE=8"));
    BOOST_TEST(!same("", "-DH=<y.h>"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
