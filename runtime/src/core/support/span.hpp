#pragma once

#include <array>
#include <cstddef>

namespace clembed::core {

/// A view of a constant table, for want of C++20's std::span.
template <typename Item>
class Span {
public:
    constexpr Span() = default;
    template <std::size_t size>
    constexpr Span(const std::array<Item, size>& items) : begin_(items.data()), size_(size) {}

    constexpr const Item* begin() const { return begin_; }
    constexpr const Item* end() const { return begin_ + size_; }

private:
    const Item* begin_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace clembed::core
