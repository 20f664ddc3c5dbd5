// A bundle, opened. It is two containers: the program's blobs, and the sources of its whole target. Both
// describe the program, so damage to one does not cost the other.
#pragma once

#include "core/format/entries.hpp"

#include <clembed/bundle.hpp>

#include <optional>

namespace clembed::detail {

using namespace core;

struct BundleAccess {
    static std::string_view view(EmbeddedBytes bytes) {
        return {static_cast<const char*>(bytes.data), bytes.size};
    }
    static std::string_view blobs(const Bundle& bundle) { return view(bundle.blobs_); }
    static std::string_view sources(const Bundle& bundle) { return view(*bundle.sources_); }
};

class BundleStore {
public:
    /// Throws Error if neither container can be read.
    explicit BundleStore(const Bundle& bundle, std::uint32_t model = 0);
    BundleStore(std::string_view name, std::string_view blobs, std::string_view sources,
                std::uint32_t model = 0);

    const ProgramInfo& program() const { return program_; }
    /// The blobs of that model. A load that finds its own among them never reads about the others.
    const Entries& likely_blobs() const { return likely_blobs_; }
    /// All of them, read on first use.
    const Entries& blobs() const;
    /// Why blobs() lacks some, if the reason is damage.
    const std::string& blob_problem() const { return blob_problem_; }

    /// Read on first use: a load that finds its blob never touches them. Throws Error.
    const Entries& sources() const;

private:
    bool find_program(const Entries& entries, std::string_view name);

    ProgramInfo program_;
    std::string_view blob_bytes_;
    std::string_view source_bytes_;
    Entries likely_blobs_;
    mutable std::optional<Entries> blobs_;
    mutable std::string blob_problem_;
    mutable std::optional<Entries> sources_;
};

} // namespace clembed::detail
