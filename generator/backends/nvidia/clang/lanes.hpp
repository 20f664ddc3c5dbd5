// From release 18 on, LLVM's PTX back end packs small integer vectors into one register. Its special code for
// them has been wrong in each release, and its code for scalars is far better tested.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// For optimised IR. Replaces each operation on vectors of integers by one for each lane. The GPU has no
/// instructions for such vectors, so that costs nothing. Aligned loads and all stores stay whole.
void split_integer_vectors(ir::Module& module);

} // namespace clembed::generator
