// Makes a changed container's checksums right again, so that the reader's other checks are reached.
#pragma once

#include "core/format/container.hpp"
#include "core/support/bytes.hpp"

namespace clembed::test {

inline constexpr std::size_t version_offset = 8;
inline constexpr std::size_t index_size_offset = 12;
inline constexpr std::size_t total_size_offset = 16;

inline void overwrite(std::string& bytes, std::size_t offset, std::uint64_t value, int size) {
    bytes.replace(offset, static_cast<std::size_t>(size), core::Writer().fixed(value, size).bytes());
}

/// `bytes` holds at least a header.
inline void repair_header_checksums(std::string& bytes) {
    using namespace core;
    const auto index_size =
        static_cast<std::size_t>(Reader(std::string_view(bytes).substr(index_size_offset)).fixed(4));
    overwrite(bytes, header_size - 16, checksum(std::string_view(bytes).substr(header_size, index_size)), 8);
    overwrite(bytes, header_size - 8, checksum(std::string_view(bytes).substr(0, header_size - 8)), 8);
}

} // namespace clembed::test
