// The primitives of the stored format: little-endian integers, LEB128 numbers, and strings led by their size.
#pragma once

#include "core/support/digest.hpp"
#include "core/support/strings.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace clembed::core {

class Writer {
public:
    Writer& raw(std::string_view bytes);
    Writer& fixed(std::uint64_t value, int bytes);
    Writer& number(std::uint64_t value);
    Writer& digest(Digest value);
    Writer& string(std::string_view value);
    Writer& strings(const Strings& values);

    const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Throws Error rather than read past the end.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::uint64_t size);
    std::uint64_t fixed(int bytes);
    std::uint64_t number();
    /// The length of a list, which cannot exceed the bytes that are left.
    std::size_t count();
    Digest digest();
    std::string_view string();
    Strings strings();

    bool at_end() const { return rest_.empty(); }

private:
    std::string_view rest_;
};

/// Throws the Error for stored data that cannot be trusted.
[[noreturn]] void fail_damaged(std::string_view detail);

} // namespace clembed::core
