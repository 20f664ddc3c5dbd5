// Environment variables. Values are UTF-8, and empty if the variable is not set.
#pragma once

#include <string>

namespace clembed::detail {

/// A variable that clembed obeys. In a privileged process, such as a set-uid one, none is set: its caller
/// must not choose which files it writes, or which code it loads.
std::string environment(const char* name);

/// A variable that a driver obeys. It is read in a privileged process too, since the driver may read it
/// there.
std::string driver_environment(const char* name);

/// Whether CLEMBED_LOG is on.
bool wants_log();

} // namespace clembed::detail
