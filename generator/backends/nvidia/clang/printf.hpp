// printf is variadic, so each call gets a function of its own.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// Lays out the arguments of each call of printf for the driver's vprintf. Throws Unsupported for an argument
/// that is neither a scalar nor a string literal.
void call_vprintf(ir::Module& module);

} // namespace clembed::generator
