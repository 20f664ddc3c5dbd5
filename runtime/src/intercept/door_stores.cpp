#include "intercept/door_stores.hpp"

#include <utility>

namespace clembed::detail {

void DoorStores::add(const Catalog& catalog) {
    const auto lock = lock_shared_data();
    unopened_catalogs_.push_back(&catalog);
}

std::vector<const Catalog*> DoorStores::take_unopened_catalogs() {
    const auto lock = lock_shared_data();
    return std::exchange(unopened_catalogs_, {});
}

void DoorStores::hand_over(void (*add_catalog)(const Catalog* catalog)) {
    const auto lock = opening_.lock();
    for (const Catalog* catalog : take_unopened_catalogs())
        add_catalog(catalog);
}

// Reading a pack is slow, so it is done before the lock is taken.
template <typename Opened, typename From>
void DoorStores::open(std::list<Opened>& list, const From& from) {
    std::list<Opened> opened;
    opened.emplace_back(from);
    const auto lock = lock_shared_data();
    list.splice(list.end(), opened);
    stores_.push_back(&list.back());
}

std::vector<const Store*> DoorStores::all(Reporter& reporter) {
    const auto lock = opening_.lock();
    if (std::exchange(unopened_packs_, Packs::ignored) == Packs::from_environment)
        for (const std::string& path : split(environment(packs_variable), list_separator))
            reporter.guarded([&] { open(packs_, fs::u8path(path)); });
    for (const Catalog* catalog : take_unopened_catalogs())
        reporter.guarded([&] { open(catalogs_, *catalog); });
    return stores_;
}

} // namespace clembed::detail
