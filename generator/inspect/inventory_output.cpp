#include "inspect/inventory.hpp"

#include "core/select/matching.hpp"
#include "sources/encoding.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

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

std::string made_for(const BlobInfo& blob) {
    return blob.selector.empty() ? describe(blob.device) : blob.selector;
}

std::string json_string(std::string_view value) {
    std::string text = "\"";
    for (const char c : to_utf8(value)) {
        const auto byte = static_cast<unsigned char>(c);
        text += byte < ' '              ? "\\u" + hexadecimal(byte, 4)
                : c == '"' || c == '\\' ? std::string{'\\', c}
                                        : std::string{c};
    }
    return text + "\"";
}

template <typename Item, typename Convert>
std::string json_array(const std::vector<Item>& items, Convert convert) {
    Strings values(items.size());
    std::transform(items.begin(), items.end(), values.begin(), convert);
    return cat({"[", join(values, ", "), "]"});
}

std::string json_object(const std::vector<std::pair<std::string, std::string>>& members) {
    Strings lines;
    for (const auto& [name, value] : members)
        lines.push_back(cat({json_string(name), ": ", value}));
    return cat({"{", replace_all("\n" + join(lines, ",\n"), "\n", "\n  "), "\n}"});
}

std::string blob_json(const Inventory::StoredBlob& blob) {
    std::vector<std::pair<std::string, std::string>> identity;
    identity.reserve(identity_fields.size());
    for (const IdentityField& field : identity_fields)
        identity.emplace_back(replace_all(lower_case(field.label), " ", "_"),
                              json_string(blob.info.device.*field.member));
    return json_object({{"format", json_string(format_name(blob.info.format))},
                        {"made_for", json_string(made_for(blob.info))},
                        {"size", std::to_string(blob.size)},
                        {"stored_size", std::to_string(blob.stored_size)},
                        {"intact", blob.intact ? "true" : "false"},
                        {"settings", json_array(to_arguments(blob.info.settings), json_string)},
                        {"kernels", json_array(blob.info.kernels, json_string)},
                        {"assumed_macros", json_array(blob.info.assumed_macros, json_string)},
                        {"identity", json_object(identity)}});
}

std::string choice_json(const Inventory::Choice& choice) {
    return json_object({{"device", json_string(choice.device)},
                        {"origin", json_string(choice.origin)},
                        {"blob", choice.blob ? std::to_string(*choice.blob) : "null"},
                        {"rejections", json_array(choice.rejections, json_string)}});
}

std::string item_json(const Inventory::Item& item) {
    return json_object({{"namespace", json_string(item.program.scope)},
                        {"name", json_string(item.program.name)},
                        {"library", item.program.library ? "true" : "false"},
                        {"source_size", item.source_size ? std::to_string(*item.source_size) : "null"},
                        {"blobs", json_array(item.blobs, blob_json)},
                        {"local_devices", json_array(item.choices, choice_json)}});
}

} // namespace

std::string inventory_table(const Inventory& inventory) {
    std::vector<Strings> contents{
        {"program", "content", "bytes", "stored", "kernels", "made for", "settings"}};
    std::vector<Strings> choices{{"program", "on this machine's device", "origin", "blob"}};
    for (const Inventory::Item& item : inventory.items) {
        const std::string name = item.program.qualified_name() + (item.program.library ? " (library)" : "");
        contents.push_back({name, item.source_size ? "source" : "no source",
                            item.source_size ? std::to_string(*item.source_size) : ""});
        for (const Inventory::StoredBlob& blob : item.blobs)
            contents.push_back({name, cat({blob.intact ? "" : "DAMAGED ", format_name(blob.info.format)}),
                                std::to_string(blob.size), std::to_string(blob.stored_size),
                                std::to_string(blob.info.kernels.size()), made_for(blob.info),
                                join(to_arguments(blob.info.settings), " ")});
        for (const Inventory::Choice& choice : item.choices)
            choices.push_back({name, choice.device, choice.origin,
                               choice.blob ? describe(item.blobs[*choice.blob].info) : ""});
    }
    return cat({aligned(contents), "\nStored: ", std::to_string(inventory.blob_bytes), " bytes of blobs and ",
                std::to_string(inventory.source_bytes), " bytes of source.\n",
                choices.size() > 1 ? "\n" + aligned(choices) : ""});
}

std::string inventory_json(const Inventory& inventory) {
    return json_object({{"programs", json_array(inventory.items, item_json)},
                        {"stored_blob_bytes", std::to_string(inventory.blob_bytes)},
                        {"stored_source_bytes", std::to_string(inventory.source_bytes)}}) +
           "\n";
}

} // namespace clembed::generator
