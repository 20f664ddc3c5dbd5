// The changes that IR needs before llvm-spirv makes valid SPIR-V of the same meaning from it.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

void prepare_for_translator(ir::Module& module);

} // namespace clembed::generator
