// Which work-group size a driver chooses for a launch that names none. No query tells, so this launches a
// kernel.
#pragma once

#include "opencl/driver.hpp"
#include "system/base.hpp"

#include <array>

namespace clembed::generator {

using WorkSize = std::array<std::size_t, 3>;

/// As "16x16x1".
std::string size_name(const WorkSize& size);

/// One for each of `global_sizes`. Throws Error.
Strings chosen_group_sizes(const detail::Driver& driver, cl_context context, cl_device_id device,
                           const Strings& global_sizes);

} // namespace clembed::generator
