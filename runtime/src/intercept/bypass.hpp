// Whether calls can reach the loader without passing a door that defines OpenCL's symbols. A served program
// is unbuilt for such a call, so the door must then serve none.
#pragma once

#include "intercept/entry_points.hpp"

#include <optional>

namespace clembed::detail {

/// Why calls miss the door in front of `next`, with the remedy. Nothing if none is known to.
std::optional<std::string> find_bypass(const Next& next);

/// Whether the executable or a library that is loaded has linked OpenCL, and did not only open it.
bool anything_links_opencl();

} // namespace clembed::detail
