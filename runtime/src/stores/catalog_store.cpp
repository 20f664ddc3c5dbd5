#include "stores/catalog_store.hpp"

#include "stores/bundle_store.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

Digest as_digest(EmbeddedKey key) {
    return {key.low, key.high};
}

std::string_view container_of(const EmbeddedTexts& set, const EmbeddedText& text) {
    return {static_cast<const char*>(set.containers) + text.offset, text.size};
}

} // namespace

Entries CatalogStore::find(const Query& query, Reach reach) const {
    const auto hint = reach == Reach::likely ? std::optional(device_hint(query.device)) : std::nullopt;
    Entries found;
    const auto add = [&](std::string_view container) {
        for (const Entry& blob : blobs_with_key(read_container(container, hint), query.key, query.type))
            found.push_back(blob);
    };

    for (const EmbeddedTexts* const* set = BundleAccess::texts(catalog_); set != nullptr && *set != nullptr;
         ++set) {
        const EmbeddedText* const end = (*set)->texts + (*set)->size;
        const EmbeddedText* text = std::partition_point(
            (*set)->texts, end, [&](const EmbeddedText& each) { return as_digest(each.key) < query.key; });
        for (; text != end && as_digest(text->key) == query.key; ++text)
            add(container_of(**set, *text));
    }
    for (const Bundle& bundle : catalog_)
        if (as_digest(BundleAccess::key(bundle)) == query.key)
            add(BundleAccess::blobs(bundle));
    return found;
}

Entries CatalogStore::outlines() const {
    Entries found;
    for (const EmbeddedTexts* const* set = BundleAccess::texts(catalog_); set != nullptr && *set != nullptr;
         ++set)
        for (std::size_t i = 0; i < (*set)->size; ++i)
            for (const Entry& outline : entries_of_type(
                     read_container(container_of(**set, (*set)->texts[i]), 0), EntryType::outline))
                found.push_back(outline);
    return found;
}

} // namespace clembed::detail
