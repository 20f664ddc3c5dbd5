// What made a blob, and whether clembed has corrected that since. A pack can outlive a fault in the code that
// made it, so each blob stores a revision for each of its makers.
#pragma once

#include "core/model/reason.hpp"

#include <cstdint>
#include <vector>

namespace clembed::core {

struct BlobInfo;

/// A compiler or an assembler, together with the code of clembed's that drives it. The numbers are stored.
enum class Maker : std::uint8_t {
    driver = 1,
    ocloc = 2,
    clang_spirv = 3,
    clang_amd = 4,
    clang_ptx = 5,
    cubin_assembly = 6, ///< The step from PTX to a cubin.
};

struct Revision {
    Maker maker;
    std::uint32_t number;
};

using Revisions = std::vector<Revision>;

/// What makes a blob of this kind, with the revisions of this clembed. A cubin has two makers.
Revisions current_revisions(const BlobInfo& blob);

/// Nothing unless one of the blob's makers has been corrected since. An outdated blob is never used.
Mismatch why_outdated(const BlobInfo& blob);

} // namespace clembed::core
