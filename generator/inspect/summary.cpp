// `inspect --summary`: which devices a file has blobs for, and why the other programs have none.
#include "inspect/inventory.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// The blobs that were made for one selector or device.
struct Coverage {
    const BlobInfo* example;
    Strings formats{};
    std::set<const Inventory::Item*> programs{};
    std::uint64_t stored_size = 0;
};

bool is_usable(const Inventory::StoredBlob& blob) {
    return blob.intact && !why_outdated(blob.info);
}

std::vector<Coverage> coverage_of(const Inventory& inventory) {
    std::map<std::string, std::size_t> places;
    std::vector<Coverage> all;
    for (const Inventory::Item& item : inventory.items) {
        for (const Inventory::StoredBlob& blob : item.blobs) {
            const auto [place, is_new] = places.try_emplace(made_for(blob.info), all.size());
            Coverage& coverage = is_new ? all.emplace_back(Coverage{&blob.info}) : all[place->second];
            add_once(coverage.formats, std::string(rule_for(blob.info.format).name));
            coverage.stored_size += blob.stored_size;
            if (is_usable(blob))
                coverage.programs.insert(&item);
        }
    }
    // A GPU that the first program lacks would otherwise come after those of other vendors.
    std::stable_sort(all.begin(), all.end(), [](const Coverage& a, const Coverage& b) {
        return a.example->device.vendor_id < b.example->device.vendor_id;
    });
    return all;
}

// An offline compiler builds a library into each program that links it.
bool wants_blob(const Inventory::Item& item, const Coverage& coverage) {
    return !item.program.library || !coverage.example->is_offline();
}

std::string programs_text(const Strings& names) {
    constexpr std::ptrdiff_t most_named = 3;
    if (names.size() <= most_named)
        return join(names, ", ");
    return cat({decimal(names.size()), " programs (", join({names.begin(), names.begin() + most_named}, ", "),
                ", ...)"});
}

// Joins the devices whose same programs lack a blob for the same reason into one line.
class Reasons {
public:
    void add(const std::string& device, const std::string& reason, const Inventory::Item& item) {
        add_once(programs_[{reason, device}], item.program.qualified_name());
    }

    std::string text(std::string_view heading) const {
        std::map<std::pair<std::string, Strings>, Strings> devices;
        for (const auto& [key, programs] : programs_)
            devices[{key.first, programs}].push_back(key.second);
        std::string lines;
        for (const auto& [key, names] : devices)
            lines += cat({"  ", programs_text(key.second), " on ", name_list(names), ": ", key.first, "\n"});
        return lines.empty() ? "" : cat({"\n", heading, "\n", lines});
    }

private:
    std::map<std::pair<std::string, std::string>, Strings> programs_; ///< By reason and device.
};

bool explains(const StoredGap& gap, const BlobInfo& blob) {
    if (gap.device == made_for(blob))
        return true;
    try {
        return blob.is_offline() && matches(parse_selector(gap.device), blob.device);
    } catch (const Error&) {
        return false; // The gap is of a driver's device, or of a selector from a later release.
    }
}

const char* why_none_is_stored(const Inventory::Item& item) {
    return item.blobs.empty() && item.gaps.empty()
               ? "the file has none of its blobs. A linker drops them if the host never refers to the program"
               : "it was not compiled for that device";
}

Reasons missing_blobs(const Inventory& inventory, const std::vector<Coverage>& all) {
    Reasons reasons;
    for (const Inventory::Item& item : inventory.items) {
        const auto has_blob_for = [&](const std::string& device, bool usable) {
            return std::any_of(item.blobs.begin(), item.blobs.end(), [&](const Inventory::StoredBlob& blob) {
                return made_for(blob.info) == device && is_usable(blob) == usable;
            });
        };
        for (const StoredGap& gap : item.gaps)
            if (!has_blob_for(gap.device, true))
                reasons.add(gap.device, gap.cause, item);
        for (const Coverage& coverage : all) {
            const BlobInfo& example = *coverage.example;
            if (wants_blob(item, coverage) && coverage.programs.count(&item) == 0 &&
                std::none_of(item.gaps.begin(), item.gaps.end(),
                             [&](const StoredGap& gap) { return explains(gap, example); }))
                reasons.add(made_for(example),
                            has_blob_for(made_for(example), false) ? "its blob is outdated or damaged"
                                                                   : why_none_is_stored(item),
                            item);
        }
    }
    return reasons;
}

std::string why_none_fits(const Inventory::Choice& choice) {
    for (const Rejection& rejection : choice.rejections)
        if (!rejection.reason.concerns_platform())
            return describe(rejection);
    return "no blob was made for it";
}

std::string local_devices(const Inventory& inventory) {
    if (inventory.items.empty() || inventory.items.front().choices.empty())
        return {};
    std::vector<Strings> rows{{"on this machine's device", "programs with a blob"}};
    Reasons reasons;
    for (std::size_t device = 0; device < inventory.items.front().choices.size(); ++device) {
        std::size_t served = 0;
        for (const Inventory::Item& item : inventory.items) {
            const Inventory::Choice& choice = item.choices[device];
            if (choice.blob)
                ++served;
            else
                reasons.add(choice.device, why_none_fits(choice), item);
        }
        rows.push_back({inventory.items.front().choices[device].device,
                        cat({decimal(served), " of ", decimal(inventory.items.size())})});
    }
    return cat({"\n", aligned(rows), reasons.text("No blob fits:")});
}

} // namespace

std::string inventory_summary(const Inventory& inventory) {
    const std::vector<Coverage> all = coverage_of(inventory);
    std::vector<Strings> rows{{"made for", "blob", "programs", "stored bytes"}};
    for (const Coverage& coverage : all) {
        const auto wanted =
            std::count_if(inventory.items.begin(), inventory.items.end(),
                          [&](const Inventory::Item& item) { return wants_blob(item, coverage); });
        rows.push_back({made_for(*coverage.example), join(coverage.formats, ", "),
                        cat({decimal(coverage.programs.size()), " of ", decimal(wanted)}),
                        decimal(coverage.stored_size)});
    }
    return cat({all.empty() ? "The file has no blobs.\n" : aligned(rows),
                missing_blobs(inventory, all).text("No blob was made:"), stored_sizes(inventory),
                local_devices(inventory)});
}

} // namespace clembed::generator
