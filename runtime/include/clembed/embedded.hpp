// Bundle, and the other types that generated files define objects of. Hosts include bundle.hpp.
#pragma once

// Include nothing else here: <string_view> alone would be most of the time to compile each generated file.
#include <cstddef>

// The type of a bundle in the C interface. Bundle derives from it, so the pointers convert with static_cast.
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

/// One recorded text.
struct EmbeddedText {
    EmbeddedKey key;
    std::size_t offset; ///< Where its container lies in EmbeddedTexts::containers.
    std::size_t size;
};

/// The recorded texts of one add_opencl_kernels() call.
struct EmbeddedTexts {
    const EmbeddedText* texts; ///< Sorted by key.
    std::size_t size;
    const void* containers;
    /// The target's sources. This reference keeps the linker from dropping them, since `clembed capture`
    /// reads them from the executable.
    const EmbeddedBytes* sources;
};

struct BundleAccess;

} // namespace detail

/// Everything embedded for one program. Constant-initialised, so static constructors may use it.
class Bundle : public clembed_bundle {
public:
    /// For generated code. The programs of one target share `sources`.
    constexpr Bundle(const char* name, const char* stem, bool library, detail::EmbeddedBytes blobs,
                     const detail::EmbeddedBytes* sources, detail::EmbeddedKey key, const char* file) noexcept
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
    const char* stem_; ///< The source file's name without its extension, or the value of PROGRAM or LIBRARY.
    bool library_;
    detail::EmbeddedBytes blobs_;
    const detail::EmbeddedBytes* sources_;
    detail::EmbeddedKey key_; ///< Lets build() and interception find the bundle from its source text.
    const char* file_; ///< The source file's name, without folders. Empty for a program of several files.
};

} // namespace clembed
