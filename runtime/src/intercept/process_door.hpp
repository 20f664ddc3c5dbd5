// The door of an executable, of a shared library, or of the library that `clembed run` preloads. Calls reach
// it through OpenCL's own symbols, which symbols.cpp defines, or through the addresses that
// intercepted_address() gives.
#pragma once

#include "intercept/door.hpp"

namespace clembed::detail {

enum class DoorKind {
    preloaded,
    symbols,        ///< INTERCEPT.
    addresses_only, ///< INTERCEPT with NO_LINK_OPENCL.
};

/// Defined by symbols.cpp, or by no_symbols.cpp.
extern const DoorKind door_kind;

/// It is made at the first OpenCL call, since the loader may only arrive with a plug-in.
Door& process_door();

void add_to_process_door(const Catalog* catalog);

/// Takes what dlsym() found for an OpenCL function, and gives the address to use in its place.
void* intercepted_address(const char* name, void* address) noexcept;

} // namespace clembed::detail
