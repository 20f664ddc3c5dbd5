// Up to LLVM 22, a variable's initialiser in PTX lacks the padding after a vector of three, and all that
// follows it is misplaced.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// Gives each such vector a fourth lane, which leaves the layout as it should be.
void pad_initialisers(ir::Module& module);

} // namespace clembed::generator
