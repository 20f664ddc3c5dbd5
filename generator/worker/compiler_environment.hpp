#pragma once

#include "system/process.hpp"

namespace clembed::generator {

/// The environment of a driver or an offline tool. It lacks the variables that would change a blob without a
/// trace in its settings. Caches and temporary files go to `folder`, which the caller removes.
Environment compiler_environment(const fs::path& folder);

} // namespace clembed::generator
