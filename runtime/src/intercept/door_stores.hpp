// Where a door's blobs come from: the catalogs of INTERCEPT targets, and the packs of `clembed run`.
#pragma once

#include "intercept/reporter.hpp"
#include "os/locks.hpp"
#include "stores/catalog_store.hpp"
#include "stores/pack_file.hpp"

#include <list>

namespace clembed::detail {

/// Whether a door opens the packs in CLEMBED_PACKS. The door of an INTERCEPT executable does not, so that a
/// variable cannot make a shipped program load other code.
enum class Packs { ignored, from_environment };

/// Thread-safe. Catalogs and packs are opened only when the first build needs them.
class DoorStores {
public:
    explicit DoorStores(Packs packs) : unopened_packs_(packs) {}

    void add(const Catalog& catalog);

    /// Passes the catalogs that are still unopened to another door, and forgets them.
    void hand_over(void (*add_catalog)(const Catalog* catalog));

    /// The stores, which live as long as this object. One that cannot be opened is left out, with a warning.
    std::vector<const Store*> all(Reporter& reporter);

private:
    std::vector<const Catalog*> take_unopened_catalogs();
    template <typename Opened, typename From>
    void open(std::list<Opened>& list, const From& from);

    ForkSafeMutex
        opening_; ///< Held while opening, so that another thread's build waits, and does not miss a store.
    std::vector<const Catalog*> unopened_catalogs_;
    Packs unopened_packs_;
    std::list<CatalogStore> catalogs_;
    std::list<PackFile> packs_;
    std::vector<const Store*> stores_;
};

} // namespace clembed::detail
