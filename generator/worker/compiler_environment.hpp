#pragma once

#include "system/process.hpp"

namespace clembed::generator {

/// The environment for a driver or an offline tool. It removes the variables that inject options, such as
/// POCL_EXTRA_BUILD_FLAGS, since a blob would not record them. Caches and temporary files go to `folder`,
/// which the caller removes.
Environment compiler_environment(const fs::path& folder);

} // namespace clembed::generator
