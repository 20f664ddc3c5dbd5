#include "intercept/process_door.hpp"

#include "intercept/bypass.hpp"
#include "intercept/imports.hpp"
#include "intercept/loader.hpp"

#include <clembed/intercept.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

/// A static initialiser of each INTERCEPT target calls this. That reference also makes the linker take this
/// file.
extern "C" void clembed_intercept_catalog(const clembed::Catalog* catalog);

namespace clembed::detail {
namespace {

// Neither is ever destroyed, since applications release programs in their static destructors.
DoorStores* the_stores;
std::atomic<Door*> the_door;

// Whether the door of `clembed run` has this one's catalogs too.
std::atomic<bool> is_adopted;

// Making the door looks up the loader's functions, and those lookups must not be intercepted.
thread_local bool is_making_door;

namespace wrappers {
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLEMBED_WRAPPER(result, name, member, parameters, arguments)                                         \
    result CL_API_CALL member parameters {                                                                   \
        return the_door.load()->member arguments;                                                            \
    }
CLEMBED_INTERCEPTED(CLEMBED_WRAPPER)
CLEMBED_WATCHED(CLEMBED_WRAPPER)
// NOLINTEND(bugprone-macro-parentheses)
} // namespace wrappers

// A library's door is for the library's own calls, whatever the rest of the process does.
bool is_for_whole_process() {
    return door_kind == DoorKind::preloaded || (door_kind == DoorKind::symbols && is_in_executable());
}

std::optional<std::string> why_out_of_reach() {
    const bool was_called = the_door != nullptr;
    if (door_kind == DoorKind::addresses_only)
        return was_called ? std::nullopt
                          : std::optional<std::string>("no address was passed to clembed_intercept_symbol()");
    std::optional<std::string> reason = find_bypass(process_door().next());
    if (!reason && !was_called && !anything_links_opencl())
        reason =
            "the application opens OpenCL itself. Pass its addresses to clembed_intercept_symbol(), or start "
            "it with `clembed run`";
    return reason;
}

// Warns if the process used OpenCL without passing the door, since INTERCEPT would otherwise fail silently.
// That is known only at exit. Under CLEMBED_FORCE=embedded it also makes the exit status 1.
void check_that_door_was_in_reach() {
    if (is_forked_child() || !interception_is_on() || is_adopted ||
        (the_door != nullptr && the_door.load()->has_handed_over()))
        return;
    const bool has_warned = Reporter().guarded([] {
        const std::optional<std::string> reason = why_out_of_reach();
        if (!reason || !a_driver_is_loaded())
            return false;
        process_door().warn_of_bypass(*reason);
        return true;
    });
    if (has_warned && compiling_is_forbidden()) {
        std::fflush(nullptr);
        std::_Exit(EXIT_FAILURE);
    }
}

// Not a local static with an initialiser: if another thread forks during the initialisation, its guard stays
// locked in the child.
DoorStores& process_stores() {
    static std::once_flag once;
    std::call_once(once, [] {
        const bool is_preloaded = door_kind == DoorKind::preloaded;
        the_stores = new DoorStores(is_preloaded ? Packs::from_environment : Packs::ignored);
        if (!is_preloaded && is_in_executable())
            std::atexit(check_that_door_was_in_reach);
    });
    return *the_stores;
}

void watch_launches() {
    redirect_imports("clEnqueueNDRangeKernel", reinterpret_cast<const void*>(&wrappers::launch),
                     is_for_whole_process() ? Importers::all : Importers::own_library);
}

// `hosts_function` is a function of the loader that the host has opened, or null.
Door& door_in_front_of(const void* hosts_function) {
    static std::once_flag once;
    std::call_once(once, [&] {
        const LoaderPlace place = door_kind == DoorKind::addresses_only ? LoaderPlace::opened_by_host
                                  : is_for_whole_process()              ? LoaderPlace::behind_symbols
                                                                        : LoaderPlace::linked;
        is_making_door = true;
        const Next next = find_loaders_entry_points(place, hosts_function);
        is_making_door = false;
        the_door =
            new Door(next, process_stores(),
                     {add_to_process_door, is_for_whole_process() ? find_bypass : nullptr, watch_launches});
    });
    return *the_door;
}

} // namespace

Door& process_door() {
    return door_in_front_of(nullptr);
}

void add_to_process_door(const Catalog* catalog) {
    process_stores().add(*catalog);
}

// Only the very function that the door passes calls on to is replaced. Another may belong to a wrapper
// library that the door itself calls, which would then call the door again without end.
void* intercepted_address(const char* name, void* address) noexcept {
    if (name == nullptr || address == nullptr || is_making_door)
        return address;
    return Reporter()
        .guarded([&]() -> std::optional<void*> {
#define CLEMBED_REPLACE_ADDRESS(result, function, member, ...)                                               \
    if (std::strcmp(name, #function) == 0 && interception_is_on() &&                                         \
        address == reinterpret_cast<void*>(door_in_front_of(address).next().function))                       \
        return reinterpret_cast<void*>(&wrappers::member);
            CLEMBED_INTERCEPTED(CLEMBED_REPLACE_ADDRESS)
            if (!active_recordings().empty()) {
                CLEMBED_WATCHED(CLEMBED_REPLACE_ADDRESS)
            }
            return std::nullopt;
        })
        .value_or(address);
}

} // namespace clembed::detail

// Under `clembed run`, a host that opens OpenCL itself may reach only the preloaded door. So that one gets
// the catalog too.
void clembed_intercept_catalog(const clembed::Catalog* catalog) {
    using namespace clembed::detail;
    add_to_process_door(catalog);
    if (void* const add = ask_preloaded_door(add_catalog_name())) {
        reinterpret_cast<Door::AddCatalog>(add)(catalog);
        is_adopted = true;
    }
}

void* clembed_intercept_symbol(const char* name, void* address) {
    return clembed::detail::intercepted_address(name, address);
}
