// The types that generated code defines. They need no OpenCL header.
#pragma once

// <iterator> would triple the time to compile each generated file, and <string_view> declares its tags too.
#include <cstddef>
#include <string_view>

// What the handles of the C interface point to.
struct clembed_bundle {};
struct clembed_catalog {};

namespace clembed {

namespace detail {

struct EmbeddedBytes {
    const void* data;
    std::size_t size;
};

/// The digest by which a text made at run time finds its blobs.
struct EmbeddedKey {
    unsigned long long low;
    unsigned long long high;
};

struct EmbeddedText {
    EmbeddedKey key;
    std::size_t offset; ///< Of its container.
    std::size_t size;
};

/// The recorded texts of one add_opencl_kernels() call.
struct EmbeddedTexts {
    const EmbeddedText* texts; ///< Sorted by key.
    std::size_t size;
    const void* containers;
    const EmbeddedBytes* sources; ///< Keeps the texts themselves in the executable, for `clembed capture`.
};

struct BundleAccess;

} // namespace detail

/// Everything embedded for one program. Constant-initialised, so static constructors may use it.
class Bundle : public clembed_bundle {
public:
    /// For generated code. The programs of one target share `sources`.
    constexpr Bundle(const char* name, const char* stem, bool library, detail::EmbeddedBytes blobs,
                     const detail::EmbeddedBytes* sources, detail::EmbeddedKey key = {},
                     const char* file = "") noexcept
        : clembed_bundle{}, name_(name), stem_(stem), library_(library), blobs_(blobs), sources_(sources),
          key_(key), file_(file) {}

    /// The program's C++ name, without its namespace.
    constexpr std::string_view name() const noexcept { return name_; }

    /// A library goes to link(), anything else to load().
    constexpr bool is_library() const noexcept { return library_; }

private:
    friend class Catalog;
    friend struct detail::BundleAccess;

    const char* name_;
    const char* stem_;
    bool library_;
    detail::EmbeddedBytes blobs_;
    const detail::EmbeddedBytes* sources_;
    detail::EmbeddedKey key_;
    const char* file_; ///< Empty for a program of several files.
};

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

    /// For generated code. `texts` ends with a null pointer.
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
