#pragma once

#include <string_view>

namespace clembed::core {

/// Whether it is one of the constants, such as M_PI_F, that a driver's own header defines as a macro.
bool is_standard_macro(std::string_view name);

} // namespace clembed::core
