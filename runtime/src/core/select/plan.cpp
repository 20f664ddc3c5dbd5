#include "core/select/plan.hpp"

#include "core/support/fail.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

// The key covers each library's FOR clauses, but a blob can fit a device for which other clauses hold.
std::string libraries_difference(const BlobInfo& blob, const ProgramInfo& program, const Identity& device,
                                 const VocabularyOf& vocabulary) {
    try {
        for (std::size_t i = 1; !program.library && i < program.units.size(); ++i) {
            const Unit& library = program.units[i];
            const std::string difference = settings_difference(effective_settings(library, blob.device, {}),
                                                               effective_settings(library, device, {}),
                                                               [&] { return vocabulary(library); });
            if (!difference.empty())
                return cat({"in the library ", library.name, ", ", difference});
        }
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace

std::string trace_line(std::string_view what, std::string_view outcome) {
    return cat({"\n  ", what, ": ", outcome});
}

Candidates find_candidates(const Entries& blobs, Digest key, const Identity& device,
                           const Settings& effective, const std::function<Vocabulary()>& vocabulary) {
    Candidates found;
    for (const Entry& entry : blobs) {
        if (entry.type != EntryType::blob || entry.key != key)
            continue;
        std::string what = "a blob";
        std::string difference;
        try {
            BlobInfo blob = decode_blob(entry.metadata);
            what = describe(blob);
            difference = device_difference(blob, device);
            if (difference.empty())
                difference = settings_difference(blob.settings, effective, vocabulary);
            if (difference.empty()) {
                const auto place = std::partition_point(
                    found.fitting.begin(), found.fitting.end(), [&](const Candidate& other) {
                        return tier_of(other.blob.format) <= tier_of(blob.format);
                    });
                found.fitting.insert(place, {&entry, std::move(blob)});
                continue;
            }
        } catch (const Error& error) {
            difference = error.what();
        }
        found.rejections += trace_line(what, difference);
    }
    return found;
}

Candidates find_candidates(const Entries& blobs, const ProgramInfo& program, std::size_t unit,
                           const Identity& device, const Settings& effective,
                           const VocabularyOf& vocabulary) {
    Candidates found = find_candidates(blobs, blob_key(program, unit), device, effective,
                                       [&] { return vocabulary(program.units[unit]); });
    for (Candidate& candidate : std::exchange(found.fitting, {})) {
        const std::string difference = libraries_difference(candidate.blob, program, device, vocabulary);
        if (difference.empty())
            found.fitting.push_back(std::move(candidate));
        else
            found.rejections += trace_line(describe(candidate.blob), difference);
    }
    return found;
}

} // namespace clembed::core
