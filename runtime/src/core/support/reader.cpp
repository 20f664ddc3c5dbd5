// Reader. Each load reads a container's index with it, so this file is optimised for speed, and bytes.cpp for
// size.
#include "core/support/bytes.hpp"

namespace clembed::core {

std::string_view Reader::take(std::uint64_t size) {
    if (size > rest_.size())
        fail_damaged("a field runs past the end");
    const std::string_view bytes(rest_.data(), static_cast<std::size_t>(size));
    rest_.remove_prefix(bytes.size());
    return bytes;
}

std::uint64_t Reader::fixed(int bytes) {
    std::uint64_t value = 0;
    int shift = 0;
    for (const char byte : take(static_cast<std::uint64_t>(bytes))) {
        value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return value;
}

std::uint64_t Reader::number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(take(1).front());
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80)
            return value;
    }
    fail_damaged("a number is too long");
}

std::size_t Reader::count() {
    const std::uint64_t value = number();
    if (value > rest_.size())
        fail_damaged("a list runs past the end");
    return static_cast<std::size_t>(value);
}

Digest Reader::digest() {
    return {fixed(8), fixed(8)};
}

std::string_view Reader::string() {
    return take(number());
}

} // namespace clembed::core
