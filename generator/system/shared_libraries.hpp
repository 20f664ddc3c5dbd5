#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Opens the library for the rest of this process, and looks the symbol up. Throws Error if either is
/// missing.
void* find_symbol(const char* library, const char* symbol);

/// The paths of the libraries in this process; empty on systems that are not asked.
Strings loaded_libraries();

} // namespace clembed::generator
