// Where a door's blobs come from: the catalogs of INTERCEPT targets, and the packs of `clembed run`.
#pragma once

#include "intercept/reporter.hpp"
#include "os/locks.hpp"
#include "stores/catalog_store.hpp"
#include "stores/served_pack.hpp"

#include <list>

namespace clembed::detail {

/// Whether a door opens the packs in CLEMBED_PACKS. The door of an INTERCEPT executable does not, so that a
/// variable cannot make a shipped program load other code.
enum class Packs { ignored, from_environment };

/// Thread-safe. Packs are opened only when the first build needs them.
class DoorStores {
public:
    explicit DoorStores(Packs packs) : unopened_packs_(packs) {}

    void add(const Catalog& catalog);

    /// Passes the catalogs to another door, and forgets them. A door that calls this never calls all().
    void hand_over(void (*add_catalog)(const Catalog* catalog));

    /// The stores, which live as long as this object. One that cannot be opened is left out, with a warning.
    std::vector<const Store*> all(Reporter& reporter);

private:
    void open_pack(const std::string& path);

    /// Held while opening, so that another thread's build waits, and does not miss a store.
    ForkSafeMutex opening_;
    Packs unopened_packs_;
    std::list<CatalogStore> catalogs_;
    std::list<ServedPack> packs_;
};

} // namespace clembed::detail
