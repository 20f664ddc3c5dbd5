// A pack's outdated blobs are never embedded. This finds or makes the blobs that take their place, also where
// DEVICES does not ask for them. For example, ptxas makes a cubin again from the pack's own PTX.
#pragma once

#include "programs/batch.hpp"

namespace clembed::generator {

struct OutdatedBlob {
    enum class Outcome {
        replaced,    ///< By a blob of its format.
        substituted, ///< Its devices get a blob of another format, such as PTX in place of a cubin.
        lost,
    };

    BlobInfo blob;
    Outcome outcome = Outcome::lost;
    std::string why_not_made{}; ///< Empty if no offline compiler makes such a blob.
};

/// Backends for selectors that the build was not given. The arguments must outlive it.
class SpareBackends {
public:
    SpareBackends(const LocalDevices& devices, const BackendContext& context)
        : devices_(devices), context_(context) {}

    /// They live as long as this object. Throws Error.
    const Backends& get(const Strings& selectors);

private:
    const LocalDevices& devices_;
    const BackendContext& context_;
    std::map<Strings, Backends> made_;
};

/// The replacements for one program.
class Replacement {
public:
    /// Adds to the batch what makes those of the `outdated` blobs again that no `sound` one replaces.
    Replacement(const ProgramInputs& inputs, std::vector<BlobInfo> sound,
                const std::vector<BlobInfo>& outdated, SpareBackends& backends, Batch& batch);

    /// Once the batch has run: fills in the outcome, and gives the blob that now serves in its place.
    std::optional<BlobInfo> settle(OutdatedBlob& outdated);

    /// The new blobs that settle() has chosen.
    const CompileResult& remade() const { return remade_; }

private:
    bool serves_instead(const BlobInfo& blob, const BlobInfo& outdated) const;
    std::optional<BlobInfo> find_sound(const BlobInfo& outdated, bool same_format) const;
    std::optional<BlobInfo> take_new(const BlobInfo& outdated, bool same_format);
    std::string why_not_made(const BlobInfo& outdated) const;

    const ProgramInputs& inputs_;
    std::vector<BlobInfo> sound_;
    std::vector<const CompileResult*> results_;
    std::optional<std::string> refusal_; ///< Why there is no backend for the selectors.
    CompileResult remade_;
};

} // namespace clembed::generator
