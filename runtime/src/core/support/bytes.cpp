#include "core/support/bytes.hpp"

#include "core/support/fail.hpp"

namespace clembed::core {

void fail_damaged(std::string_view detail) {
    fail(CL_INVALID_BINARY, {"damaged: ", detail});
}

Writer& Writer::raw(std::string_view bytes) {
    bytes_ += bytes;
    return *this;
}

Writer& Writer::fixed(std::uint64_t value, int bytes) {
    for (int i = 0; i < bytes; ++i)
        bytes_ += static_cast<char>(value >> (8 * i));
    return *this;
}

Writer& Writer::number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        fixed(value | 0x80, 1);
    return fixed(value, 1);
}

Writer& Writer::digest(Digest value) {
    return fixed(value.low, 8).fixed(value.high, 8);
}

Writer& Writer::string(std::string_view value) {
    return number(value.size()).raw(value);
}

Writer& Writer::strings(const Strings& values) {
    number(values.size());
    for (const std::string& value : values)
        string(value);
    return *this;
}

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

Strings Reader::strings() {
    Strings values;
    for (std::size_t left = count(); left > 0; --left)
        values.push_back(std::string(string()));
    return values;
}

} // namespace clembed::core
