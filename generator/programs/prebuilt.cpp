#include "programs/prebuilt.hpp"

#include "core/select/matching.hpp"
#include "core/select/store.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

Query query_in_build(const ProgramInfo& program, std::size_t unit, const Entries& sources,
                     const Identity& device, const Settings& recorded) {
    return query_for(program, unit, device, recorded,
                     [&](const Unit& each) { return words_of(sources, each); });
}

// Nothing if the blob fits one of the program's units.
Mismatch why_stale(const BlobInfo& blob, Digest key, const ProgramInfo& program, const Entries& sources) {
    Mismatch mismatch = because(program.units.size() == 1 ? Reason::Kind::source_changed
                                                          : Reason::Kind::source_or_library_changed);
    for (std::size_t i = 0; i < (program.library ? program.units.size() : 1) && mismatch; ++i) {
        if (key != blob_key(program, i))
            continue;
        try {
            mismatch =
                settings_mismatch(blob, query_in_build(program, i, sources, blob.device, blob.recorded));
        } catch (const Error& error) {
            mismatch = because(Reason::Kind::failed, error.what());
        }
    }
    return mismatch;
}

// A recorded build with a key of its own cannot use blobs that are stored under the key of its plain text, as
// earlier releases stored them. This lists those blobs with that reason.
Strings blobs_of_rewritten_form(const Entries& pack, ProgramInfo program, const Entries& sources) {
    const Reason reason = because(Reason::Kind::rewritten, program.units.front().own_key()->reason);
    program.units.front().written.reset();
    Strings lines;
    for (const Entry& entry : blobs_with_key(pack, blob_key(program, 0)))
        if (const BlobInfo blob = decode_blob(entry.metadata); !why_stale(blob, entry.key, program, sources))
            lines.push_back(cat({describe(blob), " (", describe(reason), ")"}));
    return lines;
}

} // namespace

Adoption adopt_blobs(const Entries& pack, const ProgramInfo& program, const Entries& sources) {
    Adoption adoption;
    bool has_driver_blob = false;
    for (const Entry& entry : pack) {
        if (entry.type != EntryType::blob)
            continue;
        const BlobInfo blob = decode_blob(entry.metadata);
        has_driver_blob |= !blob.is_offline();
        adoption.offline = !has_driver_blob;
        const Mismatch stale = why_stale(blob, entry.key, program, sources);
        if (!stale && why_outdated(blob)) {
            adoption.outdated.push_back(blob);
        } else if (!stale) {
            adoption.blobs.push_back(&entry);
        } else if (blob.program == program.qualified_name()) {
            const std::string line = cat({describe(blob), " (", describe(*stale, "this build"), ")"});
            if (!contains(adoption.stale, line))
                adoption.stale.push_back(line);
        }
    }
    if (adoption.blobs.empty() && program.units.front().own_key() != nullptr)
        adoption.stale = blobs_of_rewritten_form(pack, program, sources);
    return adoption;
}

Entries blobs_of_job(const Entries& adopted, const ProgramInfo& program, const Entries& sources,
                     const Identity& device, const Settings& recorded) {
    const Query query = query_in_build(program, 0, sources, device, recorded);
    Entries blobs;
    for (const Entry& entry : blobs_with_key(adopted, query.key))
        if (!settings_mismatch(decode_blob(entry.metadata), query))
            blobs.push_back(entry);
    return blobs;
}

} // namespace clembed::generator
