// The door that defines OpenCL's own symbols: in an INTERCEPT executable, and in the preloaded library.
#include "intercept/bypass.hpp"
#include "intercept/door.hpp"
#include "intercept/loader.hpp"

#include <cstdio>
#include <cstdlib>

using clembed::detail::Notify;

/// A static initialiser of each INTERCEPT target calls this. That reference also makes the linker take this
/// file.
extern "C" void clembed_intercept_catalog(const clembed::Catalog* catalog);

namespace clembed::detail {
namespace {

// Neither is ever destroyed, since applications release programs in their static destructors.
DoorStores* the_stores;
std::atomic<Door*> the_door;

Door& symbol_door();

// Warns if the process used OpenCL without passing the door, since INTERCEPT would otherwise fail silently.
// That is known only at exit. Under CLEMBED_FORCE=embedded it also makes the exit status 1.
void check_that_door_was_in_reach() {
    if (is_forked_child() || !interception_is_on())
        return;
    const bool was_called = the_door != nullptr;
    if (symbol_door().warn_if_out_of_reach(was_called) && compiling_is_forbidden()) {
        std::fflush(nullptr);
        std::_Exit(EXIT_FAILURE);
    }
}

// Not a local static with an initialiser: if another thread forks during the initialisation, its guard stays
// locked in the child.
DoorStores& symbol_stores() {
    static std::once_flag once;
    std::call_once(once, [] {
        the_stores = new DoorStores(CLEMBED_PRELOADED ? Packs::from_environment : Packs::ignored);
        if (!CLEMBED_PRELOADED)
            std::atexit(check_that_door_was_in_reach);
    });
    return *the_stores;
}

// The door is made at the first OpenCL call, and not with the stores: the loader may only arrive later, with
// a plug-in.
Door& symbol_door() {
    static std::once_flag once;
    std::call_once(once, [] {
        the_door =
            new Door(entry_points_behind_symbols(), symbol_stores(), clembed_intercept_catalog, find_bypass);
    });
    return *the_door;
}

} // namespace
} // namespace clembed::detail

void clembed_intercept_catalog(const clembed::Catalog* catalog) {
    clembed::detail::symbol_stores().add(*catalog);
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define CLEMBED_SYMBOL(result, name, member, parameters, arguments)                                          \
    extern "C" CLEMBED_VISIBLE result CL_API_CALL name parameters {                                          \
        return clembed::detail::symbol_door().member arguments;                                              \
    }
CLEMBED_INTERCEPTED(CLEMBED_SYMBOL)
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
