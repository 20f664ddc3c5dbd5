#include "build/prebuilt.hpp"

#include "core/select/effective_settings.hpp"
#include "core/select/matching.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

// Empty if the blob fits one of the program's units.
std::string why_stale(const BlobInfo& blob, Digest key, const ProgramInfo& program, const Entries& sources) {
    std::string reason =
        program.units.size() == 1 ? "the source has changed" : "the source, or a linked library, has changed";
    for (std::size_t i = 0; i < (program.library ? program.units.size() : 1) && !reason.empty(); ++i) {
        if (key != blob_key(program, i))
            continue;
        const Unit& unit = program.units[i];
        try {
            reason = settings_difference(blob.settings, effective_settings(unit, blob.device, blob.recorded),
                                         [&] { return words_of(sources, unit); });
            reason = replace_all(reason, "this load has", "this build has");
        } catch (const Error& error) {
            reason = error.what();
        }
    }
    return reason;
}

} // namespace

Adoption adopt_blobs(const Entries& pack, const ProgramInfo& program, const Entries& sources) {
    Adoption adoption;
    for (const Entry& entry : pack) {
        if (entry.type != EntryType::blob)
            continue;
        const BlobInfo blob = decode_blob(entry.metadata);
        const std::string reason = why_stale(blob, entry.key, program, sources);
        const std::string line = cat({describe(blob), " (", reason, ")"});
        if (reason.empty())
            adoption.blobs.push_back(&entry);
        else if (blob.program == program.qualified_name() && !contains(adoption.stale, line))
            adoption.stale.push_back(line);
    }
    return adoption;
}

} // namespace clembed::generator
