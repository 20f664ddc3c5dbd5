#include "core/select/store.hpp"

#include "core/select/effective_settings.hpp"

namespace clembed::core {

Digest exact_key(Digest key, const Settings& settings) {
    return digest(Writer().digest(key).string(encode(settings)).bytes());
}

Query query_for(const ProgramInfo& program, std::size_t unit, const Identity& device,
                const Settings& run_time, VocabularyOf vocabulary) {
    Query query{
        device, blob_key(program, unit), effective_settings(program.units[unit], device, run_time), {},
        {},     std::move(vocabulary)};
    query.exact_key = exact_key(query.key, query.settings);
    // The cache must give a TYPED program only what has passed its checks.
    if (program.checks)
        query.exact_key = digest(Writer().digest(query.exact_key).digest(*program.checks).bytes());
    const std::size_t end = program.library ? unit + 1 : program.units.size();
    for (std::size_t i = unit; i < end; ++i)
        query.units.push_back(&program.units[i]);
    return query;
}

Mismatch settings_mismatch(const BlobInfo& blob, const Query& query) {
    // A library's FOR clauses are in the key. But an offline blob can fit two devices that match different
    // ones.
    for (auto library = query.units.begin() + 1; library != query.units.end(); ++library) {
        const Unit& unit = **library;
        if (Mismatch mismatch = settings_mismatch(effective_settings(unit, blob.device, {}),
                                                  effective_settings(unit, query.device, {}),
                                                  [&] { return query.vocabulary(unit); })) {
            mismatch->library = unit.name;
            return mismatch;
        }
    }
    return settings_mismatch(blob.settings, query.settings,
                             [&] { return query.vocabulary(*query.units.front()); });
}

Entries blobs_with_key(const Entries& entries, Digest key, EntryType type) {
    Entries blobs;
    for (const Entry& entry : entries)
        if (entry.type == type && entry.key == key)
            blobs.push_back(entry);
    return blobs;
}

Entries entries_of_type(const Entries& entries, EntryType type) {
    Entries found;
    for (const Entry& entry : entries)
        if (entry.type == type)
            found.push_back(entry);
    return found;
}

} // namespace clembed::core
