// A pack can outlive a bug in the clembed that made it. So each blob stores a revision number for each step
// that made it, and a clembed with a higher number for one of those steps does not use the blob.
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

/// The revisions that this clembed stores with such a blob: its compiler's, and for a cubin the assembler's
/// too.
Revisions current_revisions(const BlobInfo& blob);

/// Nothing unless one of the blob's makers has been corrected since. An outdated blob is never used.
Mismatch why_outdated(const BlobInfo& blob);

} // namespace clembed::core
