// Reading what NVIDIA's compiler gives.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// The first argument of a directive such as ".version" or ".target"; empty if the text has none.
std::string ptx_directive(std::string_view ptx, std::string_view directive);

/// The compiler's log without the warning that driver 580 gives for every kernel, whatever its text.
std::string without_routine_warnings(std::string_view log);

} // namespace clembed::generator
