// Where a door's blobs come from: the catalogs of INTERCEPT targets, and the packs of `clembed run`.
#pragma once

#include "intercept/reporter.hpp"
#include "os/locks.hpp"
#include "stores/catalog_store.hpp"
#include "stores/pack_file.hpp"

#include <list>

namespace clembed::detail {

/// Whether a door opens the packs that the environment names. The one in an executable does not, so that
/// shipping it adds no way to load code.
enum class Packs { ignored, from_environment };

/// Thread-safe. It opens nothing before a program is built.
class Supply {
public:
    explicit Supply(Packs packs) : unopened_packs_(packs) {}

    void add(const Catalog& catalog);

    /// Gives up the catalogs, for another door to serve.
    void hand_over(void (*adopt)(const Catalog* catalog));

    /// They live as long as this object. One that cannot be opened is left out, with a warning.
    std::vector<const Store*> stores(Reporter& reporter);

private:
    std::vector<const Catalog*> take_unopened_catalogs();
    template <typename Opened, typename From>
    void open(std::list<Opened>& all, const From& from);

    Turn opening_; ///< So that no thread's build finds a catalog or pack taken, but not yet open.
    std::vector<const Catalog*> unopened_catalogs_;
    Packs unopened_packs_;
    std::list<CatalogStore> catalogs_;
    std::list<PackFile> packs_;
    std::vector<const Store*> stores_;
};

} // namespace clembed::detail
