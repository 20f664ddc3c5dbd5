// The one container behind embedded bundles, packs and cache entries. docs/format.md has the whole format.
//
//   header    magic[8]  version:u32  index size:u32  total size:u64  index checksum:u64  header checksum:u64
//   index     per entry:  type  key[16]  device hint:u32  metadata size  checksum:u64
//                         codec  size  stored size  checksum:u64
//   metadata  its total size, then each entry's bytes, in the order of the index
//   payloads  back to back, in the order of the index
//
// The header keeps this shape in every version, so that an old reader can tell "newer" from "damaged".
#pragma once

#include "core/support/digest.hpp"
#include "core/support/function_ref.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clembed::core {

inline constexpr std::string_view container_magic = "\211CLEMBED";
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t header_size = 40;
inline constexpr std::uint64_t max_payload_size = std::uint64_t{1} << 31;

enum class EntryType : std::uint8_t {
    program = 1,
    blob,
    tree,
    text,
    vocabulary,
    recipe,
    gap,
    object,
    outline,
    checks,
    signatures
};
/// With `after_neighbour`, the stored bytes refer to an earlier payload, and then hold a zstd frame that has
/// that payload as its prefix:
///
///   how far back it starts  its codec  its size  its stored size  its checksum:u64  frame
enum class Codec : std::uint8_t { none = 0, zstd = 1, after_neighbour = 2 };

/// How many payloads one may depend on, directly or not.
inline constexpr std::size_t most_neighbours = 8;

/// A view into a container's bytes.
struct Entry {
    EntryType type{};
    Digest key;
    std::string_view metadata;
    Codec codec = Codec::none;
    std::uint64_t size = 0;     ///< The payload's size once decoded.
    std::uint64_t checksum = 0; ///< Of `stored`.
    std::string_view stored;
    /// Lets a reader skip the blobs of other devices. 0 is for every device.
    std::uint32_t device_hint = 0;
    /// The container's payloads before this one.
    std::string_view earlier{};
};

using Entries = std::vector<Entry>;

/// An entry that stores `payload` as it is.
Entry plain_entry(EntryType type, Digest key, std::string_view metadata, std::string_view payload);

std::string write_container(const Entries& entries);

/// The size that the container at the start of `bytes` claims, or 0 if no intact header is there.
std::uint64_t container_size(std::string_view bytes);

/// Verifies and reads the index and the metadata, and touches no payload. Given a hint, it leaves out the
/// entries of other devices, and does not touch their metadata either. Throws Error.
Entries read_container(std::string_view bytes, std::optional<std::uint32_t> device_hint = std::nullopt);

/// How many bytes at the start of a container read_some_entries() needs, given its header.
std::size_t size_with_index(std::string_view header);

/// As read_container(), but it gives only the entries that are wanted, and touches their metadata only after
/// asking.
Entries read_some_entries(std::string_view bytes, FunctionRef<bool(const Entry&)> is_wanted);

/// The start of the stored bytes of an entry whose neighbour starts `distance` bytes before it.
std::string neighbour_reference(const Entry& neighbour, std::uint64_t distance);

struct AfterNeighbour {
    Entry neighbour; ///< It has only what is needed to unpack it.
    std::string_view frame;
};

/// For an entry with Codec::after_neighbour. Throws Error.
AfterNeighbour split_off_neighbour(const Entry& entry);

/// Verifies and decodes one payload. Throws Error.
std::string read_payload(const Entry& entry);

/// Null if absent.
const Entry* find_entry(const Entries& entries, EntryType type, Digest key);

} // namespace clembed::core
