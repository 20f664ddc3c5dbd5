// Environment variables. Values are UTF-8, and empty if the variable is not set.
#pragma once

#include <string>

namespace clembed::detail {

/// Reads a variable that controls clembed. In a privileged process, such as a set-uid one, every such
/// variable reads as empty: the user who starts it must not choose which files it writes, or which code it
/// loads.
std::string environment(const char* name);

/// Reads a variable that controls a driver. It is read in a privileged process too, since the driver may obey
/// it there.
std::string driver_environment(const char* name);

/// Whether CLEMBED_LOG is on.
bool wants_log();

} // namespace clembed::detail
