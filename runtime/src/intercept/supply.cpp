#include "intercept/supply.hpp"

#include <utility>

namespace clembed::detail {

void Supply::add(const Catalog& catalog) {
    const std::lock_guard lock(mutex_);
    unopened_catalogs_.push_back(&catalog);
}

// Under the lock, so that no other thread's build arrives before the catalogs do.
void Supply::hand_over(void (*adopt)(const Catalog* catalog)) {
    const std::lock_guard lock(mutex_);
    for (const Catalog* catalog : std::exchange(unopened_catalogs_, {}))
        adopt(catalog);
}

std::vector<const Store*> Supply::stores(Reporter& reporter) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(unopened_packs_, Packs::ignored) == Packs::from_environment)
        for (const std::string& path : split(environment(packs_variable), list_separator))
            reporter.guarded([&] { stores_.push_back(&packs_.emplace_back(fs::u8path(path))); });
    for (const Catalog* catalog : std::exchange(unopened_catalogs_, {}))
        reporter.guarded([&] { stores_.push_back(&catalogs_.emplace_back(*catalog)); });
    return stores_;
}

} // namespace clembed::detail
