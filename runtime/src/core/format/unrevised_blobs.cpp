#include "core/format/unrevised_blobs.hpp"

#include "core/model/standard_macros.hpp"

namespace clembed::core {
namespace {

// Cubins from the driver's linker can be slower than source, and put a variable at NULL. So do those of the
// first release's ptxas. Only the route tells a cubin from these, and neither the first release nor a native
// build stored one.
bool was_assembled_as_by_the_driver(const BlobInfo& cubin) {
    return contains(cubin.route, ", assembled by ") && !contains(cubin.route, "the linker of");
}

// Such a blob was stored, though no load could use it: these two drivers drop the names from their binaries.
bool has_lost_argument_names(const BlobInfo& blob) {
    const Identity& device = blob.device;
    return has_word(blob.options, "-cl-kernel-arg-info") && !blob.kernels.empty() &&
           (device.platform_name == "Clover" ||
            (device.platform_name == "Intel(R) OpenCL" && device.type == "cpu"));
}

// The first release put such a definition into the text, where it replaced the driver's own macro.
bool replaced_a_standard_macro(const BlobInfo& blob) {
    for (const Definition& definition : blob.settings.definitions)
        if (is_standard_macro(definition.name) && goes_to_driver(definition) &&
            !has_word(blob.options, "-D" + to_string(definition)))
            return true;
    return false;
}

bool was_sound(Maker maker, const BlobInfo& blob) {
    switch (maker) {
    case Maker::driver: return !has_lost_argument_names(blob) && !replaced_a_standard_macro(blob);
    case Maker::ocloc: return !replaced_a_standard_macro(blob);
    case Maker::cubin_assembly: return was_assembled_as_by_the_driver(blob);
    case Maker::clang_spirv:
    case Maker::clang_amd:
    case Maker::clang_ptx: break;
    }
    return false;
}

} // namespace

Revisions infer_revisions(const BlobInfo& blob) {
    Revisions revisions = current_revisions(blob);
    for (Revision& revision : revisions)
        revision.number = was_sound(revision.maker, blob) ? 1 : 0;
    // A cache entry, which names no program, does not say whether the driver compiled source or SPIR-V.
    if (blob.program.empty() && !blob.device.il_versions.empty())
        revisions.push_back({Maker::clang_spirv, 0});
    return revisions;
}

} // namespace clembed::core
