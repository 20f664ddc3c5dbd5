// What the fuzzers share. Bad input may throw Error; any other end is a finding.
#pragma once

#include <clembed/clembed.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace clembed::test {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Whether `action` ran without an Error.
template <typename Action>
bool succeeds(Action action) {
    try {
        action();
        return true;
    } catch (const Error&) {
        return false;
    }
}

inline void require(bool holds, const char* property) {
    if (!holds) {
        std::fprintf(stderr, "FAILED: %s\n", property);
        std::abort();
    }
}

} // namespace clembed::test
