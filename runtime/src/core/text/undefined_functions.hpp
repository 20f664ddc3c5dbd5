// Several drivers fail a link without a word. This reads the texts for the likely reason.
#pragma once

#include "core/model/program.hpp"

namespace clembed::core {

/// "; declared and called, but not defined: a, b", or empty. A guess: it expands no macro.
std::string undefined_functions_hint(const std::vector<Compilation>& units);

} // namespace clembed::core
