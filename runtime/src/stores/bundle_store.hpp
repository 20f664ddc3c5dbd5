// A bundle, opened. It is two containers: the program's blobs, and the sources of its whole target. Both
// describe the program, so damage to one does not cost the other.
#pragma once

#include "core/select/store.hpp"
#include "os/files.hpp"

#include <clembed/bundle.hpp>

#include <optional>

namespace clembed::detail {

struct BundleAccess {
    static std::string_view view(EmbeddedBytes bytes) {
        return {static_cast<const char*>(bytes.data), bytes.size};
    }
    static std::string_view blobs(const Bundle& bundle) { return view(bundle.blobs_); }
    static std::string_view sources(const Bundle& bundle) { return view(*bundle.sources_); }
    static EmbeddedKey key(const Bundle& bundle) { return bundle.key_; }
    static const EmbeddedTexts* const* texts(const Catalog& catalog) { return catalog.texts_; }
};

class BundleStore final : public Store {
public:
    /// `device` is the one that find() will be asked about. Throws Error if neither container can be read.
    BundleStore(const Bundle& bundle, const Identity& device);

    const ProgramInfo& program() const { return program_; }

    /// Asks for the program, or for one unit of a library. The query refers to this store.
    Query query(std::size_t unit, const Identity& device, const Settings& run_time) const;

    Entries find(const Query& query, Reach reach) const override;

    /// Read on first use: a load that finds its blob never touches them. Throws Error.
    const Entries& sources() const;

private:
    bool find_program(const Entries& entries, std::string_view name);

    const Bundle& bundle_;
    ProgramInfo program_;
    Entries likely_;
    mutable std::optional<Entries> sources_;
};

} // namespace clembed::detail
