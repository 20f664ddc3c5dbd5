#include "inspect/inventory.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// A footnote mark such as " [1]" for the blob's route. Routes are long and few, so route_notes() lists them
// below the table.
std::string route_mark(const BlobInfo& blob, Strings& routes) {
    if (blob.route.empty())
        return {};
    add_once(routes, blob.route);
    return cat(
        {" [", decimal(std::find(routes.begin(), routes.end(), blob.route) - routes.begin() + 1), "]"});
}

std::string route_notes(const Strings& routes) {
    std::string text = routes.empty() ? "" : "\n";
    for (std::size_t i = 0; i < routes.size(); ++i)
        text += cat({"[", decimal(i + 1), "] ", routes[i], "\n"});
    return text;
}

std::string outdated_notes(const Inventory& inventory) {
    Strings lines;
    for (const Inventory::Item& item : inventory.items)
        for (const Inventory::StoredBlob& blob : item.blobs)
            if (const Mismatch reason = why_outdated(blob.info))
                add_once(lines, cat({"An OUTDATED ", rule_for(blob.info.format).name,
                                     " is not used: ", describe(*reason), ".\n"}));
    return lines.empty() ? "" : "\n" + join(lines, "");
}

// Says which settings the predictions assume, and which other settings have blobs.
std::string settings_notes(const Inventory& inventory) {
    const auto spelt = [](const Settings& settings) { return join(to_arguments(settings), " "); };
    std::string text = cat({"\nThese predictions are for a load with ",
                            inventory.run_time.empty() ? "no settings" : spelt(inventory.run_time),
                            ". For another load, give its build options in --settings.\n"});
    for (const Inventory::Item& item : inventory.items)
        for (const Inventory::Choice& choice : item.choices)
            for (const Settings& settings : choice.settings_with_blobs)
                if (const std::string line =
                        cat({item.program.qualified_name(), " has a blob for ", choice.device,
                             " when it is loaded with ", spelt(settings), "\n"});
                    !contains(text, line))
                    text += line;
    return text;
}

} // namespace

std::string aligned(const std::vector<Strings>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Strings& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    std::string text;
    for (Strings row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            row[i].resize(widths[i], ' ');
        text += cat({trim(join(row, "  ")), "\n"});
    }
    return text;
}

std::string stored_sizes(const Inventory& inventory) {
    return cat({"\nStored: ", std::to_string(inventory.blob_bytes), " bytes of blobs and ",
                std::to_string(inventory.source_bytes), " bytes of source.\n"});
}

std::string inventory_table(const Inventory& inventory) {
    std::vector<Strings> contents{
        {"program", "content", "bytes", "stored", "kernels", "made for", "settings"}};
    Strings routes;
    std::vector<Strings> choices{{"program", "on this machine's device", "origin", "blob"}};
    for (const Inventory::Item& item : inventory.items) {
        const std::string name = item.program.qualified_name() + (item.program.library ? " (library)" : "");
        contents.push_back({name, item.source_size ? "source" : "no source",
                            item.source_size ? std::to_string(*item.source_size) : ""});
        for (const Inventory::StoredBlob& blob : item.blobs)
            contents.push_back(
                {name,
                 cat({blob.intact ? "" : "DAMAGED ", why_outdated(blob.info) ? "OUTDATED " : "",
                      rule_for(blob.info.format).name}),
                 std::to_string(blob.size), std::to_string(blob.stored_size),
                 std::to_string(blob.info.kernels.size()),
                 made_for(blob.info) + route_mark(blob.info, routes),
                 join(to_arguments(blob.info.settings), " ")});
        for (const Inventory::Choice& choice : item.choices)
            choices.push_back({name, choice.device, choice.origin ? to_string(*choice.origin) : "none",
                               choice.blob ? describe(item.blobs[*choice.blob].info) : ""});
    }
    return cat({aligned(contents), route_notes(routes), outdated_notes(inventory), stored_sizes(inventory),
                choices.size() > 1 ? "\n" + aligned(choices) + settings_notes(inventory) : ""});
}

} // namespace clembed::generator
