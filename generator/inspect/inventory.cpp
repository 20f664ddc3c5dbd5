#include "inspect/inventory.hpp"

#include "core/select/plan.hpp"
#include "packs/container_builder.hpp"
#include "sources/unit_entries.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

bool is_intact(const Entry& entry) {
    return checksum(entry.stored) == entry.checksum;
}

// Variants share a key, so a blob belongs to the program that stands before it in its container.
std::vector<std::pair<ProgramInfo, Entries>> blobs_by_program(const Entries& entries) {
    std::vector<std::pair<ProgramInfo, Entries>> groups;
    std::map<Digest, std::size_t> places;
    std::optional<std::size_t> current;
    for (const Entry& entry : entries) {
        if (entry.type == EntryType::program) {
            current = places.try_emplace(entry.key, groups.size()).first->second;
            if (current == groups.size())
                groups.push_back({decode_program(entry.metadata), {}});
        } else if (entry.type == EntryType::blob && current) {
            groups[*current].second.push_back(entry);
        }
    }
    std::stable_sort(groups.begin(), groups.end(), [](const auto& a, const auto& b) {
        return a.first.qualified_name() < b.first.qualified_name();
    });
    return groups;
}

Inventory::Choice choose(const Entries& entries, const Inventory::Item& item, const Entries& blobs,
                         const Identity& device) {
    const Unit& unit = item.program.units.front();
    const Candidates found =
        find_candidates(blobs, item.program, 0, device, effective_settings(unit, device, {}),
                        [&](const Unit& each) { return words_of(entries, each); });
    Inventory::Choice choice{describe(device), unit.ships_source ? "source" : "none", std::nullopt, {}};
    for (const std::string& line : split(found.rejections, '\n'))
        choice.rejections.emplace_back(trim(line));
    for (const Candidate& candidate : found.fitting) {
        if (!is_intact(*candidate.entry))
            continue;
        choice.origin = tier_of(candidate.blob.format) == Tier::il ? "il" : "embedded";
        choice.blob = static_cast<std::size_t>(candidate.entry - blobs.data());
        break;
    }
    return choice;
}

} // namespace

Inventory take_inventory(const Entries& entries, const std::vector<Identity>& devices) {
    Inventory inventory;
    for (const Entry& entry : entries) {
        (entry.type == EntryType::blob ? inventory.blob_bytes : inventory.source_bytes) +=
            entry.stored.size();
        if (!is_intact(entry))
            inventory.damage.push_back(entry.type == EntryType::blob
                                           ? "a blob of " + decode_blob(entry.metadata).program
                                           : "a part of the sources");
    }
    for (const auto& [program, blobs] : blobs_by_program(entries)) {
        Inventory::Item& item = inventory.items.emplace_back();
        item.program = program;
        item.source_size = source_size(entries, program);
        for (const Entry& blob : blobs)
            item.blobs.push_back(
                {decode_blob(blob.metadata), blob.size, blob.stored.size(), is_intact(blob)});
        for (const Identity& device : devices)
            item.choices.push_back(choose(entries, item, blobs, device));
    }
    return inventory;
}

} // namespace clembed::generator
