#include "intercept/door_stores.hpp"

#include <algorithm>
#include <utility>

namespace clembed::detail {

void DoorStores::add(const Catalog& catalog) {
    const auto lock = lock_shared_data();
    const auto is_it = [&](const CatalogStore& store) { return &store.catalog() == &catalog; };
    if (std::none_of(catalogs_.begin(), catalogs_.end(), is_it))
        catalogs_.emplace_back(catalog);
}

void DoorStores::hand_over(void (*add_catalog)(const Catalog* catalog)) {
    const auto opening = opening_.lock();
    auto shared = lock_shared_data();
    const std::list<CatalogStore> catalogs = std::exchange(catalogs_, {});
    shared.unlock();
    for (const CatalogStore& store : catalogs)
        add_catalog(&store.catalog());
}

// Reading a pack is slow, so it is done before the lock is taken.
void DoorStores::open_pack(const std::string& path) {
    std::list<ServedPack> opened;
    opened.emplace_back(fs::u8path(path));
    const auto lock = lock_shared_data();
    packs_.splice(packs_.end(), opened);
}

std::vector<const Store*> DoorStores::all(Reporter& reporter) {
    const auto opening = opening_.lock();
    if (std::exchange(unopened_packs_, Packs::ignored) == Packs::from_environment)
        for (const std::string& path : split(environment(packs_variable), list_separator))
            reporter.guarded([&] { open_pack(path); });
    const auto shared = lock_shared_data();
    std::vector<const Store*> stores;
    for (const Store& pack : packs_)
        stores.push_back(&pack);
    for (const Store& catalog : catalogs_)
        stores.push_back(&catalog);
    return stores;
}

} // namespace clembed::detail
