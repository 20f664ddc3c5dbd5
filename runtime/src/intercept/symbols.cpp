// OpenCL's own symbols, which lead to the process's door. An executable and the preloaded library export
// them. A shared library hides them, so that they take its own calls and no others.
#include "intercept/process_door.hpp"

using clembed::detail::Notify;

const clembed::detail::DoorKind clembed::detail::door_kind = DoorKind::CLEMBED_DOOR_KIND;

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define CLEMBED_SYMBOL(result, name, member, parameters, arguments)                                          \
    extern "C" CLEMBED_SYMBOL_VISIBILITY result CL_API_CALL name parameters {                                \
        return clembed::detail::process_door().member arguments;                                             \
    }
CLEMBED_INTERCEPTED(CLEMBED_SYMBOL)
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
