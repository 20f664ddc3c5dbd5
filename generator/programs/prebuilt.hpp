// PREBUILT: takes from a pack the blobs that this build would have made on their devices.
#pragma once

#include "packs/entry_index.hpp"
#include "programs/make_blobs.hpp"
#include "programs/stored_gaps.hpp"

namespace clembed::generator {

/// A pack's blob that fits the program, but may be wrong. Replacement fills in the outcome.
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

/// What one pack has for one program.
struct PackResult {
    std::string name;
    std::vector<BlobInfo> adopted; ///< With those that replace its outdated blobs.
    Strings stale;                 ///< Each of the program's other blobs, with the reason.
    bool offline = false;          ///< It has blobs, and offline compilers made them all.
    std::vector<OutdatedBlob> outdated{};
    Strings of_other_system{}; ///< Those of its blobs that fit the program, but not the application's system.
    StoredGaps gaps{};
};

/// One pack of PREBUILT.
class PrebuiltPack {
public:
    /// The entries must outlive it. Throws Error if a blob's metadata is damaged.
    PrebuiltPack(std::string name, const Entries& entries);

    /// Adds the adopted blobs to `inputs.prebuilt`. Throws Error if one is damaged. `other_system` is that of
    /// BackendContext.
    PackResult adopt_blobs(ProgramInputs& inputs,
                           const std::optional<std::string>& other_system = std::nullopt) const;

private:
    Entries entries_about(const ProgramInfo& program) const;

    std::string name_;
    EntryIndex index_;
    std::map<std::string, std::vector<Digest>>
        keys_; ///< Those of each program's blobs, by its qualified name.
    bool offline_ = false;
};

/// Those of the program's adopted blobs that were compiled from what `device` would compile in a load with
/// the `recorded` settings.
Entries blobs_of_job(const ProgramInputs& inputs, const Identity& device, const Settings& recorded);

} // namespace clembed::generator
