#include "packs/container_builder.hpp"

#include "packs/neighbours.hpp"

namespace clembed::generator {
namespace {

// These have one entry for each device under a key.
bool shares_keys(EntryType type) {
    return type == EntryType::blob || type == EntryType::object;
}

} // namespace

void ContainerBuilder::keep(Entry entry) {
    const Digest rest = digest(Writer().string(entry.metadata).fixed(entry.checksum, 8).bytes());
    if (!known_.insert({{entry.type, entry.key, rest}, entries_.size()}).second)
        return;
    if (shares_keys(entry.type))
        entry.device_hint = device_hint(decode_blob(entry.metadata).device);
    entry.metadata = storage_.emplace_back(entry.metadata);
    entry.stored = storage_.emplace_back(entry.stored);
    entry.earlier = {};
    entries_.push_back(entry);
}

const Entry* ContainerBuilder::find(EntryType type, Digest key) const {
    const auto next = known_.lower_bound({type, key, {}});
    const Entry* entry = next != known_.end() ? &entries_[next->second] : nullptr;
    return entry != nullptr && entry->type == type && entry->key == key ? entry : nullptr;
}

Entries ContainerBuilder::stored_form_of(Entries entries) const {
    for (Entry& entry : entries)
        if (const Entry* own = find(entry.type, entry.key))
            entry = *own;
    return entries;
}

void ContainerBuilder::add(EntryType type, Digest key, const std::string& metadata,
                           const std::string& payload) {
    if (!shares_keys(type) && has(type, key))
        return;
    if (payload.size() > max_payload_size)
        refuse({"a file or blob is larger than the ", decimal(max_payload_size >> 30),
                " GiB that can be stored"});
    Entry entry = plain_entry(type, key, metadata, payload);
    const std::string compressed = codec_ == Codec::zstd ? compress({payload}, frames_) : "";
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

std::string ContainerBuilder::bytes() const {
    Frames frames = frames_;
    return write_with_neighbours(entries_, frames);
}

Frames ContainerBuilder::all_frames() const {
    Frames frames = frames_;
    write_with_neighbours(entries_, frames);
    return frames;
}

std::vector<ProgramInfo> programs_in(const Entries& entries) {
    std::vector<ProgramInfo> programs;
    for (const Entry& entry : entries)
        if (entry.type == EntryType::program)
            programs.push_back(decode_program(entry.metadata));
    return programs;
}

} // namespace clembed::generator
