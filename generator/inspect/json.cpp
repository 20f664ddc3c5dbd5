#include "inspect/inventory.hpp"

#include <nlohmann/json.hpp>

namespace clembed::generator {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Convert>
Json json_array(const Items& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

template <typename Value>
Json json_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json blob_json(const Inventory::StoredBlob& blob) {
    Json identity;
    for (const IdentityField& field : identity_fields)
        identity[replace_all(lower_case(field.label), " ", "_")] = blob.info.device.*field.member;
    const Mismatch outdated = why_outdated(blob.info);
    return {{"format", std::string(rule_for(blob.info.format).name)},
            {"made_for", made_for(blob.info)},
            {"route", blob.info.route},
            {"size", blob.size},
            {"stored_size", blob.stored_size},
            {"intact", blob.intact},
            {"outdated", outdated ? Json(describe(*outdated)) : Json()},
            {"settings", to_arguments(blob.info.settings)},
            {"kernels", blob.info.kernels},
            {"assumed_macros", blob.info.assumed_macros},
            {"identity", identity}};
}

Json choice_json(const Inventory::Choice& choice) {
    return {
        {"device", choice.device},
        {"origin", choice.origin ? to_string(*choice.origin) : "none"},
        {"blob", json_or_null(choice.blob)},
        {"rejections", json_array(choice.rejections, [](const Rejection& each) { return describe(each); })},
        {"settings_with_blobs", json_array(choice.settings_with_blobs, to_arguments)}};
}

Json item_json(const Inventory::Item& item) {
    return {{"namespace", item.program.scope},
            {"name", item.program.name},
            {"library", item.program.library},
            {"source_size", json_or_null(item.source_size)},
            {"blobs", json_array(item.blobs, blob_json)},
            {"gaps", json_array(item.gaps,
                                [](const StoredGap& gap) {
                                    return Json{{"made_for", gap.device}, {"cause", gap.cause}};
                                })},
            {"local_devices", json_array(item.choices, choice_json)}};
}

} // namespace

std::string inventory_json(const Inventory& inventory) {
    const Json all{{"programs", json_array(inventory.items, item_json)},
                   {"stored_blob_bytes", inventory.blob_bytes},
                   {"stored_source_bytes", inventory.source_bytes},
                   {"predicted_for_settings", to_arguments(inventory.run_time)}};
    return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace clembed::generator
