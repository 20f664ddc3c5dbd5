// Bundles and catalogs. They need no OpenCL header.
#pragma once

#include <clembed/embedded.hpp>

// No <iterator>: it takes three times as long to compile, and <string_view> declares the iterator tags too.
#include <cstddef>
#include <string_view>

// The type of a catalog in the C interface. Catalog derives from it, so the pointers convert with
// static_cast.
struct clembed_catalog {};

namespace clembed {

constexpr auto Bundle::name() const noexcept {
    return std::string_view(name_);
}

/// The bundles of one target, in the order in which they were declared. Its recorded texts are not among
/// them: build() finds those.
class Catalog : public clembed_catalog {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Bundle;
        using difference_type = std::ptrdiff_t;
        using pointer = const Bundle*;
        using reference = const Bundle&;

        constexpr Iterator() noexcept = default;
        constexpr explicit Iterator(const Bundle* const* at) noexcept : at_(at) {}

        constexpr reference operator*() const noexcept { return **at_; }
        constexpr pointer operator->() const noexcept { return *at_; }
        constexpr Iterator& operator++() noexcept { return *this = Iterator(at_ + 1); }
        constexpr Iterator operator++(int) noexcept { return Iterator(at_++); }
        constexpr bool operator==(Iterator other) const noexcept { return at_ == other.at_; }
        constexpr bool operator!=(Iterator other) const noexcept { return at_ != other.at_; }

    private:
        const Bundle* const* at_ = nullptr;
    };

    /// A view of any bundles, such as a subset for load_all(). `texts` is for generated code, and ends with a
    /// null pointer.
    constexpr Catalog(const Bundle* const* bundles, std::size_t size,
                      const detail::EmbeddedTexts* const* texts = nullptr) noexcept
        : clembed_catalog{}, bundles_(bundles), size_(size), texts_(texts) {}

    constexpr Iterator begin() const noexcept { return Iterator(bundles_); }
    constexpr Iterator end() const noexcept { return Iterator(bundles_ + size_); }
    constexpr std::size_t size() const noexcept { return size_; }
    constexpr const Bundle& operator[](std::size_t index) const noexcept { return *bundles_[index]; }

    /// The bundle with this C++ name, else the first with this stem, else the first with this file name
    /// (without folders), else null.
    constexpr const Bundle* find(std::string_view name) const noexcept {
        const Bundle* by_stem = nullptr;
        const Bundle* by_file = nullptr;
        for (const Bundle& bundle : *this) {
            if (name == bundle.name_)
                return &bundle;
            if (by_stem == nullptr && name == bundle.stem_)
                by_stem = &bundle;
            if (by_file == nullptr && !name.empty() && name == bundle.file_)
                by_file = &bundle;
        }
        return by_stem != nullptr ? by_stem : by_file;
    }

private:
    friend struct detail::BundleAccess;

    const Bundle* const* bundles_;
    std::size_t size_;
    const detail::EmbeddedTexts* const* texts_;
};

} // namespace clembed
