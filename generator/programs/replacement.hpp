// A pack's outdated blobs are never embedded. This finds or makes the blobs that take their place, also where
// DEVICES does not ask for them. For example, ptxas makes a cubin again from the pack's own PTX.
#pragma once

#include "programs/batch.hpp"
#include "programs/prebuilt.hpp"

namespace clembed::generator {

/// Gives backends for selectors that the build was not given. They must outlive the batch. Throws Error.
using SpareBackends = std::function<const Backends&(const Strings& selectors)>;

/// The replacements for one program.
class Replacement {
public:
    /// Adds to the batch what makes those of the packs' outdated blobs again that no `sound` one replaces.
    Replacement(const ProgramInputs& inputs, std::vector<BlobInfo> sound,
                const std::vector<PackResult>& packs, const SpareBackends& backends, Batch& batch);

    /// Once the batch has run: fills in the outcome, and gives the blob that now serves in its place.
    std::optional<BlobInfo> settle(OutdatedBlob& outdated);

    /// The new blobs that settle() has chosen.
    const std::vector<Blob>& remade() const { return remade_; }

private:
    bool serves_instead(const BlobInfo& blob, const BlobInfo& outdated) const;
    std::optional<BlobInfo> find_sound(const BlobInfo& outdated, bool same_format) const;
    std::optional<BlobInfo> take_new(const BlobInfo& outdated, bool same_format);
    std::string why_not_made(const BlobInfo& outdated) const;

    const ProgramInputs& inputs_;
    std::vector<BlobInfo> sound_;
    std::vector<const CompileResult*> results_;
    std::optional<std::string> refusal_; ///< Why there is no backend for the selectors.
    std::vector<Blob> remade_;
};

} // namespace clembed::generator
