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

Json type_json(const Type& type);

Json member_json(const Member& member) {
    return {{"name", member.name},
            {"offset", member.offset},
            {"extents", member.extents},
            {"type", type_json(member.type)}};
}

Json type_json(const Type& type) {
    const char* const kinds[] = {"scalar", "vector", "enum", "struct", "union"};
    Json json{{"kind", kinds[static_cast<std::size_t>(type.kind) % std::size(kinds)]},
              {"name", type.name},
              {"size", type.size}};
    if (type.has_members())
        json["members"] = json_array(type.members, member_json);
    for (const Enumerator& enumerator : type.enumerators)
        json["values"][enumerator.name] = Json::parse(enumerator.value);
    return json;
}

Json argument_json(const Argument& argument) {
    return {{"name", argument.name},
            {"declared_as", argument.spelling},
            {"address_space", argument.address_space},
            {"type", argument.type ? type_json(*argument.type) : Json()}};
}

Json signature_json(const KernelSignature& kernel) {
    return {{"name", kernel.name},
            {"arguments", json_array(kernel.arguments, argument_json)},
            {"reqd_work_group_size",
             kernel.work_group_size.empty() ? Json() : json_array(kernel.work_group_size, leading_number)}};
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
            {"signatures", item.signatures ? json_array(*item.signatures, signature_json) : Json()},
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
