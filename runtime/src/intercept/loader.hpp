// Finds the OpenCL loader that lies behind the door of process_door.cpp.
#pragma once

#include "intercept/entry_points.hpp"

namespace clembed::detail {

enum class LoaderPlace {
    behind_symbols, ///< It has the next definitions after those that this executable or library exports.
    linked,         ///< This library would have been bound to it, had it not defined the functions itself.
    opened_by_host, ///< The host has taken a function from it.
};

/// The entry points that the application would have called without the door. `hosts_function`, unless it is
/// null, is one that the host has looked up. A function that does not exist fails with CL_INVALID_OPERATION.
Next find_loaders_entry_points(LoaderPlace place, const void* hosts_function);

/// Whether this copy of clembed is a part of the executable, and not of a shared library.
bool is_in_executable();

/// What the library that `clembed run` preloads has under this name. Null if that library is not there.
void* ask_preloaded_door(const char* name);

/// Keeps the library that holds `function` from ever being unloaded. A door keeps pointers into the loader,
/// which would dangle after the host has called dlclose() on it.
void keep_loaded(const void* function);

/// Whether the loader has loaded a driver, which it does at the first OpenCL call. Always false without ELF.
bool a_driver_is_loaded();

} // namespace clembed::detail
