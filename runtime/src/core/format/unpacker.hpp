// Decodes payloads. A fresh zstd context and buffer cost more than decoding a small blob, so it keeps both.
#pragma once

#include "core/format/container.hpp"

#include <utility>

struct ZSTD_DCtx_s;

namespace clembed::core {

class Unpacker {
public:
    Unpacker() = default;
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;
    ~Unpacker();

    /// Verifies and decodes the payload. The result is aligned for any type, has a zero after it, and is
    /// valid until the next call. Throws Error.
    std::string_view unpack(const Entry& entry) { return unpack(entry, 0); }

    /// Hands the last result to `other`, which keeps it valid while this one unpacks the next.
    void swap_buffers(Unpacker& other) noexcept {
        std::swap(buffer_, other.buffer_);
        std::swap(capacity_, other.capacity_);
    }

    /// The bytes that its buffers hold on to.
    std::size_t capacity() const { return capacity_ + neighbour_capacity_; }

private:
    char* make_room(std::size_t size);
    std::string_view unpack(const Entry& entry, std::size_t depth);
    void decompress(std::string_view frame, std::uint64_t size, std::string_view neighbour);

    ZSTD_DCtx_s* context_ = nullptr;
    char* buffer_ = nullptr;
    std::size_t capacity_ = 0;
    /// It holds the neighbour of the payload that is being decoded.
    char* neighbour_buffer_ = nullptr;
    std::size_t neighbour_capacity_ = 0;
};

} // namespace clembed::core
