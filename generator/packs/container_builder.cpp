#include "packs/container_builder.hpp"

#if CLEMBED_COMPRESSION
#include <zstd.h>
#endif

namespace clembed::generator {
namespace {

std::string compress([[maybe_unused]] std::string_view payload) {
#if CLEMBED_COMPRESSION
    // Higher levels cost more time than the drivers take to compile, for a few percent.
    constexpr int level = 12;
    std::string stored(ZSTD_compressBound(payload.size()), '\0');
    const std::size_t size =
        ZSTD_compress(stored.data(), stored.size(), payload.data(), payload.size(), level);
    if (ZSTD_isError(size) != 0)
        refuse({"zstd failed: ", ZSTD_getErrorName(size)});
    stored.resize(size);
    return stored;
#else
    refuse({"this clembed was built with CLEMBED_COMPRESSION=OFF, and cannot compress"});
#endif
}

// These have one entry for each device under a key.
bool shares_keys(EntryType type) {
    return type == EntryType::blob || type == EntryType::object;
}

} // namespace

void ContainerBuilder::keep(Entry entry) {
    const Digest rest = digest(Writer().string(entry.metadata).fixed(entry.checksum, 8).bytes());
    if (!known_.insert({entry.type, entry.key, rest}).second)
        return;
    if (shares_keys(entry.type))
        entry.device_hint = device_hint(decode_blob(entry.metadata).device);
    entry.metadata = storage_.emplace_back(entry.metadata);
    entry.stored = storage_.emplace_back(entry.stored);
    entries_.push_back(entry);
}

bool ContainerBuilder::has(EntryType type, Digest key) const {
    const auto next = known_.lower_bound({type, key, {}});
    return next != known_.end() && std::get<0>(*next) == type && std::get<1>(*next) == key;
}

void ContainerBuilder::add(EntryType type, Digest key, const std::string& metadata,
                           const std::string& payload) {
    if (!shares_keys(type) && has(type, key))
        return;
    if (payload.size() > max_payload_size)
        refuse({"a file or blob is larger than the ", decimal(max_payload_size >> 30),
                " GiB that can be stored"});
    Entry entry = plain_entry(type, key, metadata, payload);
    const std::string compressed = codec_ == Codec::zstd ? compress(payload) : "";
    if (!compressed.empty() && compressed.size() < payload.size()) {
        entry.codec = Codec::zstd;
        entry.stored = compressed;
        entry.checksum = checksum(compressed);
    }
    keep(entry);
}

void ContainerBuilder::add(const ProgramInfo& program) {
    const std::string metadata = encode(program);
    add(EntryType::program, digest(metadata), metadata, "");
}

void ContainerBuilder::copy(const Entry& entry) {
    if (!shares_keys(entry.type) && has(entry.type, entry.key))
        return;
    const std::string payload = read_payload(entry);
    if (entry.codec == codec_)
        keep(entry);
    else
        add(entry.type, entry.key, std::string(entry.metadata), payload);
}

std::vector<ProgramInfo> programs_in(const Entries& entries) {
    std::vector<ProgramInfo> programs;
    for (const Entry& entry : entries)
        if (entry.type == EntryType::program)
            programs.push_back(decode_program(entry.metadata));
    return programs;
}

} // namespace clembed::generator
