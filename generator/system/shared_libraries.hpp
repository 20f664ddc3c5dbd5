#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// The paths of the libraries in this process; empty on systems that are not asked.
Strings loaded_libraries();

} // namespace clembed::generator
