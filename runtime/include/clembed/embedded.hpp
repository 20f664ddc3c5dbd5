// What the generated file of one program defines. Hosts include bundle.hpp.
#pragma once

// Nothing more: <string_view> alone would be most of the time to compile each generated file.
#include <cstddef>

// What a handle of the C interface points to.
struct clembed_bundle {};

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

    /// The program's C++ name, without its namespace, as a std::string_view. bundle.hpp defines it.
    constexpr auto name() const noexcept;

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

} // namespace clembed
