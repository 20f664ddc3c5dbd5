// The door that defines OpenCL's own symbols: in an INTERCEPT executable, and in the preloaded library.
#include "intercept/bypass.hpp"
#include "intercept/door.hpp"
#include "intercept/loader.hpp"

#include <cstdio>
#include <cstdlib>

using clembed::detail::Notify;

/// Called by a static initialiser of each INTERCEPT target, which also brings this file into the link.
extern "C" void clembed_intercept_catalog(const clembed::Catalog* catalog);

namespace clembed::detail {
namespace {

// Neither is ever destroyed, since applications release programs in their static destructors.
Supply* the_supply;
std::atomic<Door*> the_door;

Door& symbol_door();

// An INTERCEPT target whose door no call can reach would otherwise do nothing, in silence. Only at the end is
// it known that the process used OpenCL, and how.
void check_that_door_was_in_reach() {
    if (is_forked_child() || !interception_is_on())
        return;
    const bool was_called = the_door != nullptr;
    if (symbol_door().warn_if_out_of_reach(was_called) && compiling_is_forbidden()) {
        std::fflush(nullptr);
        std::_Exit(EXIT_FAILURE);
    }
}

// std::call_once, since the guard of a local static stays locked in a child that is forked meanwhile.
Supply& symbol_supply() {
    static std::once_flag once;
    std::call_once(once, [] {
        the_supply = new Supply(CLEMBED_PRELOADED ? Packs::from_environment : Packs::ignored);
        if (!CLEMBED_PRELOADED)
            std::atexit(check_that_door_was_in_reach);
    });
    return *the_supply;
}

// Made at the first call, since the loader may come with a plug-in, long after the catalogs.
Door& symbol_door() {
    static std::once_flag once;
    std::call_once(once, [] {
        the_door =
            new Door(entry_points_behind_symbols(), symbol_supply(), clembed_intercept_catalog, find_bypass);
    });
    return *the_door;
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
