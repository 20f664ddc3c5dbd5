#include "core/model/revision.hpp"

#include "core/model/blob.hpp"

#include <array>

namespace clembed::core {
namespace {

struct MakerFacts {
    Revision current;
    std::string_view job; ///< It ends the sentence "clembed has corrected how it ...".
};

// When a fix shows that a maker's earlier blobs can be wrong, or slower than source, add one to its number.
// Those blobs are then made again, or not used.
constexpr std::array<MakerFacts, 6> makers{{
    {{Maker::driver, 1}, "takes blobs from this driver"},
    {{Maker::ocloc, 1}, "compiles with ocloc"},
    {{Maker::clang_spirv, 1}, "makes SPIR-V"},
    {{Maker::clang_amd, 1}, "compiles for AMD"},
    {{Maker::clang_ptx, 1}, "makes PTX with clang"},
    {{Maker::cubin_assembly, 1}, "makes cubins"},
}};

Maker compiler_of(const BlobInfo& blob) {
    switch (blob.format) {
    case BlobFormat::spirv: return Maker::clang_spirv;
    case BlobFormat::amdgpu: return Maker::clang_amd;
    case BlobFormat::intel_gpu: return Maker::ocloc;
    // Only PTX from NVIDIA's driver, and a cubin made of it, has a driver version.
    case BlobFormat::cubin:
    case BlobFormat::ptx: return blob.device.driver_version.empty() ? Maker::clang_ptx : Maker::driver;
    case BlobFormat::driver: break;
    }
    return Maker::driver;
}

} // namespace

Revisions current_revisions(const BlobInfo& blob) {
    Revisions revisions;
    for (const MakerFacts& each : makers)
        if (each.current.maker == compiler_of(blob) ||
            (each.current.maker == Maker::cubin_assembly && blob.format == BlobFormat::cubin))
            revisions.push_back(each.current);
    return revisions;
}

Mismatch why_outdated(const BlobInfo& blob) {
    for (const Revision& revision : blob.revisions)
        for (const MakerFacts& each : makers)
            if (each.current.maker == revision.maker && revision.number < each.current.number)
                return because(Reason::Kind::outdated, each.job);
    return std::nullopt;
}

} // namespace clembed::core
