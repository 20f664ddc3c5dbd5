// Reads signatures from the debug information that clang writes with -g and -cl-kernel-arg-info.
#pragma once

#include "backends/ir/module.hpp"
#include "typed/signatures.hpp"

namespace clembed::generator {

struct DeclaredKernel {
    KernelSignature signature;
    /// Set if the host cannot pass one of the arguments. It says which, and why. `signature` then has only a
    /// name.
    std::optional<std::string> obstacle;
};

std::vector<DeclaredKernel> kernels_in(const ir::Module& module);

} // namespace clembed::generator
