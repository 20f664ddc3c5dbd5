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
    const std::size_t end = program.library ? unit + 1 : program.units.size();
    query.units = std::vector<const Unit*>(end - unit);
    for (std::size_t i = unit; i < end; ++i)
        query.units[i - unit] = &program.units[i];
    return query;
}

Entries blobs_with_key(const Entries& entries, Digest key) {
    Entries blobs;
    for (const Entry& entry : entries)
        if (entry.type == EntryType::blob && entry.key == key)
            blobs.push_back(entry);
    return blobs;
}

} // namespace clembed::core
