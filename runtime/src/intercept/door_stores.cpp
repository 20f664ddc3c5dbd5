#include "intercept/door_stores.hpp"

#include <utility>

namespace clembed::detail {

void Supply::add(const Catalog& catalog) {
    const auto lock = lock_shared_data();
    unopened_catalogs_.push_back(&catalog);
}

std::vector<const Catalog*> Supply::take_unopened_catalogs() {
    const auto lock = lock_shared_data();
    return std::exchange(unopened_catalogs_, {});
}

void Supply::hand_over(void (*adopt)(const Catalog* catalog)) {
    const auto turn = opening_.take();
    for (const Catalog* catalog : take_unopened_catalogs())
        adopt(catalog);
}

// Reading a pack is slow, so it is done before the lock is taken.
template <typename Opened, typename From>
void Supply::open(std::list<Opened>& all, const From& from) {
    std::list<Opened> opened;
    opened.emplace_back(from);
    const auto lock = lock_shared_data();
    all.splice(all.end(), opened);
    stores_.push_back(&all.back());
}

std::vector<const Store*> Supply::stores(Reporter& reporter) {
    const auto turn = opening_.take();
    if (std::exchange(unopened_packs_, Packs::ignored) == Packs::from_environment)
        for (const std::string& path : split(environment(packs_variable), list_separator))
            reporter.guarded([&] { open(packs_, fs::u8path(path)); });
    for (const Catalog* catalog : take_unopened_catalogs())
        reporter.guarded([&] { open(catalogs_, *catalog); });
    return stores_;
}

} // namespace clembed::detail
