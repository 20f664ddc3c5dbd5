#include "programs/prebuilt.hpp"

#include "core/select/effective_settings.hpp"
#include "core/select/matching.hpp"
#include "core/select/store.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

// Nothing if the blob fits one of the program's units.
Mismatch why_stale(const BlobInfo& blob, Digest key, const ProgramInfo& program, const Entries& sources) {
    Mismatch mismatch = because(program.units.size() == 1 ? Reason::Kind::source_changed
                                                          : Reason::Kind::source_or_library_changed);
    for (std::size_t i = 0; i < (program.library ? program.units.size() : 1) && mismatch; ++i) {
        if (key != blob_key(program, i))
            continue;
        const Unit& unit = program.units[i];
        try {
            mismatch = settings_mismatch(blob.settings, effective_settings(unit, blob.device, blob.recorded),
                                         [&] { return words_of(sources, unit); });
        } catch (const Error& error) {
            mismatch = because(Reason::Kind::failed, error.what());
        }
    }
    return mismatch;
}

// The pack's blobs of a recorded build that are under the key of its rewritten form, and so not for it.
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
                     const Identity& device, const Settings& settings) {
    Entries blobs;
    for (const Entry& entry : adopted) {
        const BlobInfo blob = decode_blob(entry.metadata);
        bool same = entry.key == blob_key(program, 0);
        for (std::size_t i = 0; same && i < program.units.size(); ++i) {
            const Unit& unit = program.units[i];
            same = !settings_mismatch(i == 0 ? blob.settings : effective_settings(unit, blob.device, {}),
                                      i == 0 ? settings : effective_settings(unit, device, {}),
                                      [&] { return words_of(sources, unit); });
        }
        if (same)
            blobs.push_back(entry);
    }
    return blobs;
}

} // namespace clembed::generator
