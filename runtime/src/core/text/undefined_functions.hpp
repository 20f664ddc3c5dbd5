// Several drivers fail a link with an empty log. This searches the texts for the likely cause.
#pragma once

#include "core/model/program.hpp"

namespace clembed::core {

/// Text to append to the error: "; declared and called, but not defined: a, b", or empty. It is a guess,
/// since no macro is expanded.
std::string undefined_functions_hint(const std::vector<Compilation>& units);

} // namespace clembed::core
