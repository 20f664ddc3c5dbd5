// PREBUILT: takes from a pack the blobs that this build would have made on their devices.
#pragma once

#include "packs/container_builder.hpp"

namespace clembed::generator {

struct Adoption {
    std::vector<const Entry*> blobs;
    std::vector<BlobInfo> outdated; ///< They fit the program too, but may be wrong.
    Strings stale;                  ///< Each of the program's other blobs, with the reason.
    bool offline = false;           ///< The pack has blobs, and offline compilers made them all.
};

/// `sources` holds the texts of the program's units.
Adoption adopt_blobs(const Entries& pack, const ProgramInfo& program, const Entries& sources);

/// Those of the program's adopted blobs that were compiled from what `device` would compile in a load with
/// the `recorded` settings.
Entries blobs_of_job(const Entries& adopted, const ProgramInfo& program, const Entries& sources,
                     const Identity& device, const Settings& recorded);

} // namespace clembed::generator
