#include "inspect/inventory.hpp"

#include "sources/unit_entries.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// A blob is lost with the neighbour that it is stored against.
bool is_intact(const Entry& entry, std::size_t depth = 0) {
    try {
        return depth <= most_neighbours && checksum(entry.stored) == entry.checksum &&
               (entry.codec != Codec::after_neighbour ||
                is_intact(split_off_neighbour(entry).neighbour, depth + 1));
    } catch (const Error&) {
        return false;
    }
}

std::optional<Vocabulary> words_if_known(const Entries& entries, const Unit& unit) {
    if (find_entry(entries, EntryType::tree, unit.tree) == nullptr)
        return std::nullopt;
    return words_of(entries, unit);
}

void note_rejections(Plan& plan, Inventory::Choice& choice) {
    for (Rejection& rejection : plan.take_rejections()) {
        if (rejection.subject != Rejection::Subject::one_blob &&
            rejection.reason.kind != Reason::Kind::failed)
            continue;
        if (rejection.reason.concerns_settings() && !rejection.blob.recorded.empty())
            choice.settings_with_blobs.push_back(rejection.blob.recorded);
        choice.rejections.push_back(std::move(rejection));
    }
}

// Walks the plan as a load does, and assumes that the driver accepts the first intact blob.
Inventory::Choice choose(const Entries& entries, const detail::PackedProgram& program, const Identity& device,
                         const Settings& run_time) {
    const Query query = query_for(program.info, 0, device, run_time,
                                  [&](const Unit& unit) { return words_if_known(entries, unit); });
    Plan plan(query, {{&program}});
    const Candidate* candidate = plan.next();
    while (candidate != nullptr && candidate->origin != Origin::source && !is_intact(candidate->entry))
        candidate = plan.next();

    // A load stops here, but the reasons against the blobs of other devices are worth showing too.
    while (plan.next() != nullptr) {
    }
    Inventory::Choice choice;
    choice.device = describe(device);
    note_rejections(plan, choice);
    if (candidate == nullptr)
        return choice;
    choice.origin = candidate->origin;
    for (std::size_t i = 0; i < program.blobs.size(); ++i)
        if (program.blobs[i].metadata.data() == candidate->entry.metadata.data())
            choice.blob = i;
    return choice;
}

} // namespace

Inventory take_inventory(const detail::PackFile& file, const LocalDevices& devices,
                         const Settings& run_time) {
    Inventory inventory;
    inventory.run_time = run_time;
    for (const Entry& entry : file.entries()) {
        (entry.type == EntryType::blob || entry.type == EntryType::gap ? inventory.blob_bytes
                                                                       : inventory.source_bytes) +=
            entry.stored.size();
        if (!is_intact(entry))
            inventory.damage.push_back(entry.type == EntryType::blob
                                           ? "a blob of " + decode_blob(entry.metadata).program
                                       : entry.type == EntryType::gap ? "a list of missing blobs"
                                                                      : "a part of the sources");
    }
    for (const detail::PackedProgram& program : file.programs()) {
        Inventory::Item& item = inventory.items.emplace_back();
        item.program = program.info;
        item.source_size = source_size(file.entries(), program.info);
        if (inventory.damage.empty()) {
            item.gaps = read_gaps(program.info, file.entries());
            item.signatures = read_signatures(program.info, file.entries());
        }
        for (const Entry& blob : program.blobs)
            item.blobs.push_back(
                {decode_blob(blob.metadata), blob.size, blob.stored.size(), is_intact(blob)});
        for (const LocalDevice& device : devices)
            item.choices.push_back(choose(file.entries(), program, device.identity, run_time));
    }
    return inventory;
}

} // namespace clembed::generator
