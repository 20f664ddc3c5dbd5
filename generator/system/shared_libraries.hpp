#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// The paths of the shared libraries in this process. Empty except on Linux.
Strings loaded_libraries();

} // namespace clembed::generator
