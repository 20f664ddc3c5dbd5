// XXH3. It detects accidents; it is no defence against someone who can write the file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clembed::core {

/// Names a piece of content.
struct Digest {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    friend bool operator==(Digest a, Digest b) { return a.low == b.low && a.high == b.high; }
    friend bool operator!=(Digest a, Digest b) { return !(a == b); }
    friend bool operator<(Digest a, Digest b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }
};

/// XXH3-128.
Digest digest(std::string_view bytes);

/// The low half of the digest.
inline std::uint64_t checksum(std::string_view bytes) {
    return digest(bytes).low;
}

/// 32 hexadecimal digits.
std::string to_string(Digest value);

} // namespace clembed::core
