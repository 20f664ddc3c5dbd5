// Detects calls that reach the OpenCL loader without passing the door of symbols.cpp. Such a call would get a
// served program's real handle, which is unbuilt, and fail. So the door must then serve nothing.
#pragma once

#include "intercept/entry_points.hpp"

#include <optional>

namespace clembed::detail {

/// A sentence on why some calls miss the door, with the remedy. Nullopt if no such call is found.
std::optional<std::string> find_bypass(const Next& next);

/// Whether the executable or a loaded library calls OpenCL through the linker, and not only through dlopen().
bool anything_links_opencl();

} // namespace clembed::detail
