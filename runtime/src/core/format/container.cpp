#include "core/format/container.hpp"

#include "core/format/unpacker.hpp"
#include "core/support/bytes.hpp"
#include "core/support/fail.hpp"

namespace clembed::core {
namespace {

struct Header {
    std::uint64_t version;
    std::uint64_t index_size;
    std::uint64_t total_size;
    std::uint64_t index_checksum;
    bool intact;
};

Header read_header(std::string_view bytes) {
    Reader in(bytes.substr(container_magic.size()));
    return {in.fixed(4), in.fixed(4), in.fixed(8), in.fixed(8),
            in.fixed(8) == checksum(bytes.substr(0, header_size - 8))};
}

} // namespace

Entry plain_entry(EntryType type, Digest key, std::string_view metadata, std::string_view payload) {
    return {type, key, metadata, Codec::none, payload.size(), checksum(payload), payload};
}

std::string write_container(const Entries& entries) {
    Writer index;
    Writer metadata;
    std::uint64_t payload_size = 0;
    for (const Entry& entry : entries) {
        index.fixed(static_cast<std::uint8_t>(entry.type), 1).digest(entry.key).fixed(entry.device_hint, 4);
        index.number(entry.metadata.size()).fixed(checksum(entry.metadata), 8);
        index.fixed(static_cast<std::uint8_t>(entry.codec), 1).number(entry.size).number(entry.stored.size());
        index.fixed(entry.checksum, 8);
        metadata.raw(entry.metadata);
        payload_size += entry.stored.size();
    }
    Writer sized_metadata;
    sized_metadata.string(metadata.bytes());
    const std::uint64_t total_size =
        header_size + index.bytes().size() + sized_metadata.bytes().size() + payload_size;

    Writer header;
    header.raw(container_magic).fixed(format_version, 4).fixed(index.bytes().size(), 4).fixed(total_size, 8);
    header.fixed(checksum(index.bytes()), 8);
    header.fixed(checksum(header.bytes()), 8);
    std::string bytes = cat({header.bytes(), index.bytes(), sized_metadata.bytes()});
    bytes.reserve(static_cast<std::size_t>(total_size));
    for (const Entry& entry : entries)
        bytes += entry.stored;
    return bytes;
}

std::uint64_t container_size(std::string_view bytes) {
    if (bytes.size() < header_size || !starts_with(bytes, container_magic))
        return 0;
    const Header header = read_header(bytes);
    return header.intact ? header.total_size : 0;
}

Entries read_container(std::string_view bytes, std::optional<std::uint32_t> device_hint) {
    return read_some_entries(bytes, [&](const Entry& entry) {
        return !device_hint || entry.device_hint == 0 || entry.device_hint == *device_hint;
    });
}

std::size_t size_with_index(std::string_view header) {
    constexpr std::size_t longest_number = 10; // The size of the metadata follows the index.
    return header_size + static_cast<std::size_t>(read_header(header).index_size) + longest_number;
}

Entries read_some_entries(std::string_view bytes, FunctionRef<bool(const Entry&)> is_wanted) {
    if (bytes.size() < header_size || !starts_with(bytes, container_magic))
        fail_damaged("it does not start with a clembed header");
    const Header header = read_header(bytes);
    if (header.version > format_version)
        fail(CL_INVALID_BINARY,
             {header.intact ? "" : "damaged, or ", "written in format version ", decimal(header.version),
              ", which is newer than this clembed reads (", decimal(format_version), "): update clembed"});
    if (!header.intact || header.version == 0)
        fail_damaged("the header's checksum is wrong");
    if (header.total_size != bytes.size())
        fail_damaged(header.total_size > bytes.size() ? "it is cut short" : "other data follows it");

    Reader payloads(bytes.substr(header_size));
    const std::string_view index_bytes = payloads.take(header.index_size);
    if (checksum(index_bytes) != header.index_checksum)
        fail_damaged("the index's checksum is wrong");

    Reader metadata(payloads.string());
    const char* first_payload = payloads.take(0).data();
    Entries entries;
    for (Reader index(index_bytes); !index.at_end();) {
        Entry entry;
        entry.type = static_cast<EntryType>(index.fixed(1));
        entry.key = index.digest();
        entry.device_hint = static_cast<std::uint32_t>(index.fixed(4));
        entry.metadata = metadata.take(index.number());
        const std::uint64_t metadata_checksum = index.fixed(8);
        entry.codec = static_cast<Codec>(index.fixed(1));
        entry.size = index.number();
        entry.stored = payloads.take(index.number());
        entry.checksum = index.fixed(8);
        entry.earlier = {first_payload, static_cast<std::size_t>(entry.stored.data() - first_payload)};
        if (!is_wanted(entry))
            continue;
        if (checksum(entry.metadata) != metadata_checksum)
            fail_damaged("the checksum of an entry's metadata is wrong");
        entries.push_back(entry);
    }
    if (!metadata.at_end() || !payloads.at_end())
        fail_damaged("some of it belongs to no entry");
    return entries;
}

std::string neighbour_reference(const Entry& neighbour, std::uint64_t distance) {
    Writer out;
    out.number(distance).fixed(static_cast<std::uint8_t>(neighbour.codec), 1).number(neighbour.size);
    return out.number(neighbour.stored.size()).fixed(neighbour.checksum, 8).bytes();
}

AfterNeighbour split_off_neighbour(const Entry& entry) {
    Reader in(entry.stored);
    const std::uint64_t distance = in.number();
    if (distance > entry.earlier.size())
        fail_damaged("an entry's neighbour is missing");
    Entry neighbour;
    neighbour.earlier = entry.earlier.substr(0, entry.earlier.size() - static_cast<std::size_t>(distance));
    neighbour.codec = static_cast<Codec>(in.fixed(1));
    neighbour.size = in.number();
    neighbour.stored = Reader(entry.earlier.substr(neighbour.earlier.size())).take(in.number());
    neighbour.checksum = in.fixed(8);
    return {neighbour,
            entry.stored.substr(static_cast<std::size_t>(in.take(0).data() - entry.stored.data()))};
}

std::string read_payload(const Entry& entry) {
    return std::string(Unpacker().unpack(entry));
}

const Entry* find_entry(const Entries& entries, EntryType type, Digest key) {
    for (const Entry& entry : entries)
        if (entry.type == type && entry.key == key)
            return &entry;
    return nullptr;
}

} // namespace clembed::core
