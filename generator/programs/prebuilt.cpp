#include "programs/prebuilt.hpp"

#include "core/select/matching.hpp"
#include "core/select/store.hpp"
#include "core/vendors/vendors.hpp"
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
Strings blobs_of_rewritten_form(const EntryIndex& pack, ProgramInfo program, const Entries& sources) {
    const Reason reason = because(Reason::Kind::rewritten, program.units.front().own_key()->reason);
    program.units.front().written.reset();
    Strings lines;
    for (const Entry& entry : entries_of_type(pack.with_keys({blob_key(program, 0)}), EntryType::blob))
        if (const BlobInfo blob = decode_blob(entry.metadata); !why_stale(blob, entry.key, program, sources))
            lines.push_back(cat({describe(blob), " (", describe(reason), ")"}));
    return lines;
}

} // namespace

PrebuiltPack::PrebuiltPack(std::string name, const Entries& entries)
    : name_(std::move(name)), index_(entries) {
    bool has_driver_blob = false;
    for (const Entry& entry : entries_of_type(entries, EntryType::blob)) {
        const BlobInfo blob = decode_blob(entry.metadata);
        keys_[blob.program].push_back(entry.key);
        has_driver_blob |= !blob.is_offline();
    }
    offline_ = !keys_.empty() && !has_driver_blob;
}

// Its gaps, and the blobs that have its key or, being stale, only its name.
Entries PrebuiltPack::entries_about(const ProgramInfo& program) const {
    const auto named = keys_.find(program.qualified_name());
    std::vector<Digest> keys = named != keys_.end() ? named->second : std::vector<Digest>();
    keys.push_back(gaps_key(program));
    for (std::size_t unit = 0; unit < (program.library ? program.units.size() : 1); ++unit)
        keys.push_back(blob_key(program, unit));
    return index_.with_keys(keys);
}

PackResult PrebuiltPack::adopt_blobs(ProgramInputs& inputs,
                                     const std::optional<std::string>& other_system) const {
    const ProgramInfo& program = inputs.program;
    const Entries pack = entries_about(program);
    PackResult result{name_, {}, {}, offline_};
    for (const Entry& entry : entries_of_type(pack, EntryType::blob)) {
        const BlobInfo blob = decode_blob(entry.metadata);
        const Mismatch stale = why_stale(blob, entry.key, program, inputs.sources);
        if (!stale && other_system && rule_for(blob.format).needs_same_system &&
            blob.device.host_system != *other_system) {
            add_once(result.of_other_system,
                     cat({rule_for(blob.format).name, "s made on ", blob.device.host_system}));
        } else if (!stale && why_outdated(blob)) {
            result.outdated.push_back({blob});
        } else if (!stale) {
            read_payload(entry); // Damage is reported here, where the caller can name the pack.
            inputs.prebuilt.push_back(entry);
            result.adopted.push_back(blob);
        } else if (blob.program == program.qualified_name()) {
            add_once(result.stale, cat({describe(blob), " (", describe(*stale, "this build"), ")"}));
        }
    }
    if (result.adopted.empty() && program.units.front().own_key() != nullptr)
        result.stale = blobs_of_rewritten_form(index_, program, inputs.sources);
    if (!result.adopted.empty())
        result.gaps = read_gaps(program, pack);
    return result;
}

Entries blobs_of_job(const ProgramInputs& inputs, const Identity& device, const Settings& recorded) {
    const Query query = query_in_build(inputs.program, 0, inputs.sources, device, recorded);
    Entries blobs;
    for (const Entry& entry : blobs_with_key(inputs.prebuilt, query.key))
        if (!settings_mismatch(decode_blob(entry.metadata), query))
            blobs.push_back(entry);
    return blobs;
}

} // namespace clembed::generator
