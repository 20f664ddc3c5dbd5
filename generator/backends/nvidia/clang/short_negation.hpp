// ptxas 12.9 and 13.0 negate the 16-bit number -32768 to +32768, where it should wrap round to itself.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Replaces each negation, absolute value and difference of 16-bit numbers by one in 32 bits, which is what
/// the GPU computes in anyway. LLVM's back end makes some of these itself, so this works on the PTX.
std::string with_wide_negations(std::string_view ptx);

} // namespace clembed::generator
