#include "core/format/unpacker.hpp"

#include "core/support/bytes.hpp"
#include "core/support/fail.hpp"

#include <algorithm>
#include <new>
#include <utility>

#if CLEMBED_COMPRESSION
#include <zstd.h>
#endif

namespace clembed::core {

Unpacker::~Unpacker() {
    delete[] buffer_;
    delete[] neighbour_buffer_;
#if CLEMBED_COMPRESSION
    ZSTD_freeDCtx(context_);
#endif
}

char* Unpacker::make_room(std::size_t size) {
    if (size >= capacity_) {
        delete[] std::exchange(buffer_, new char[size + 1]);
        capacity_ = size + 1;
    }
    buffer_[size] = '\0';
    return buffer_;
}

void Unpacker::decompress([[maybe_unused]] std::string_view frame, [[maybe_unused]] std::uint64_t size,
                          [[maybe_unused]] std::string_view neighbour) {
#if CLEMBED_COMPRESSION
    // At best, zstd packs 128 KiB into 4 bytes. A larger claim is damage, and must not be allocated.
    constexpr std::uint64_t max_ratio = 32768;
    if (size > max_payload_size || size > frame.size() * max_ratio ||
        ZSTD_getFrameContentSize(frame.data(), frame.size()) != size)
        fail_damaged("an entry's size is wrong");
    if (context_ == nullptr)
        context_ = ZSTD_createDCtx();
    if (context_ == nullptr)
        throw std::bad_alloc();
    const auto bytes = static_cast<std::size_t>(size);
    char* const room = make_room(bytes);
    ZSTD_DCtx_refPrefix(context_, neighbour.data(), neighbour.size());
    if (ZSTD_decompressDCtx(context_, room, bytes, frame.data(), frame.size()) != bytes)
        fail_damaged("an entry does not decompress");
#else
    fail(CL_INVALID_BINARY, {"it is compressed, and this clembed was built with CLEMBED_COMPRESSION=OFF"});
#endif
}

std::string_view Unpacker::unpack(const Entry& entry, std::size_t depth) {
    if (checksum(entry.stored) != entry.checksum)
        fail_damaged("an entry's checksum is wrong");
    if (entry.codec == Codec::zstd) {
        decompress(entry.stored, entry.size, {});
    } else if (entry.codec == Codec::after_neighbour) {
        if (depth == most_neighbours)
            fail_damaged("an entry depends on too many others");
        const AfterNeighbour parts = split_off_neighbour(entry);
        const std::string_view neighbour = unpack(parts.neighbour, depth + 1);
        std::swap(buffer_, neighbour_buffer_);
        std::swap(capacity_, neighbour_capacity_);
        decompress(parts.frame, entry.size, neighbour);
    } else if (entry.codec != Codec::none) {
        fail(CL_INVALID_BINARY, {"an entry has a codec that is newer than this clembed: update clembed"});
    } else if (entry.size != entry.stored.size()) {
        fail_damaged("an entry's size is wrong");
    } else {
        std::copy(entry.stored.begin(), entry.stored.end(), make_room(entry.stored.size()));
    }
    return {buffer_, static_cast<std::size_t>(entry.size)};
}

} // namespace clembed::core
