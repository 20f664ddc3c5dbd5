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

Strings Reader::strings() {
    Strings values;
    for (std::size_t left = count(); left > 0; --left)
        values.push_back(std::string(string()));
    return values;
}

} // namespace clembed::core
