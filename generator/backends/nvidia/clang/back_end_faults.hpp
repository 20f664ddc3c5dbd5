// Constructs that some release of LLVM turns into wrong PTX, and what takes their place. The changes are made
// for every release, since none of them costs speed. docs/compilers.md names the reports.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// For the program's IR, before it is optimised.
void avoid_optimiser_faults(ir::Module& module);

/// For optimised IR, just before it becomes PTX.
void avoid_back_end_faults(ir::Module& module);

} // namespace clembed::generator
