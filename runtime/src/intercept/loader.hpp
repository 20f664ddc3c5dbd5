#pragma once

#include "intercept/entry_points.hpp"

namespace clembed::detail {

/// The entry points that the application would have called, had this executable or library not defined them.
/// One that does not exist fails with CL_INVALID_OPERATION.
Next entry_points_behind_symbols();

/// Keeps the library that holds `function` in the process for good. A door outlives a host's dlclose(), so
/// the loader behind it must too.
void keep_loaded(const void* function);

/// Whether a loader has started a driver, which it does at the first call of OpenCL. False but for ELF.
bool a_driver_is_loaded();

} // namespace clembed::detail
