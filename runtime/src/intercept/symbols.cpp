// The door that defines OpenCL's own symbols: in an INTERCEPT executable, and in the preloaded library.
#include "intercept/door.hpp"
#include "intercept/loader.hpp"

using clembed::detail::Notify;

/// Called by a static initialiser of each INTERCEPT target, which also brings this file into the link.
extern "C" void clembed_intercept_catalog(const clembed::Catalog* catalog);

namespace clembed::detail {
namespace {

// Neither is ever destroyed, since applications release programs in their static destructors.
Supply& symbol_supply() {
    static auto* const supply = new Supply(CLEMBED_PRELOADED ? Packs::from_environment : Packs::ignored);
    return *supply;
}

// Made at the first call, since the loader may come with a plug-in, long after the catalogs.
Door& symbol_door() {
    static auto* const door =
        new Door(entry_points_behind_symbols(), symbol_supply(), clembed_intercept_catalog);
    return *door;
}

} // namespace
} // namespace clembed::detail

void clembed_intercept_catalog(const clembed::Catalog* catalog) {
    clembed::detail::symbol_supply().add(*catalog);
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define CLEMBED_SYMBOL(result, name, member, parameters, arguments)                                          \
    extern "C" CLEMBED_VISIBLE result CL_API_CALL name parameters {                                          \
        return clembed::detail::symbol_door().member arguments;                                              \
    }
CLEMBED_INTERCEPTED(CLEMBED_SYMBOL)
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
