// Finds the OpenCL loader that lies behind the door of symbols.cpp.
#pragma once

#include "intercept/entry_points.hpp"

namespace clembed::detail {

/// The entry points that the application would have called, had this executable or library not defined them.
/// One that does not exist fails with CL_INVALID_OPERATION.
Next entry_points_behind_symbols();

/// Keeps the library that holds `function` from ever being unloaded. A door keeps pointers into the loader,
/// which would dangle after the host has called dlclose() on it.
void keep_loaded(const void* function);

/// Whether the loader has loaded a driver, which it does at the first OpenCL call. Always false without ELF.
bool a_driver_is_loaded();

} // namespace clembed::detail
