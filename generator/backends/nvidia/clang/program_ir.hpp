// What the PTX route reads from a program's IR, and the changes that make its code as fast as the driver's.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// Whether `#pragma OPENCL FP_CONTRACT` restricts fusing anywhere. Clang then omits the `contract` flag on
/// that arithmetic.
bool limits_contraction(const ir::Module& module);

/// Turns `noinline` into `alwaysinline` on kernels that are called, since PTX cannot call a kernel. If any
/// kernel takes an image, it does so on all called functions, since passing images is slow. NVIDIA's compiler
/// does the same.
void inline_like_the_driver(ir::Module& module);

/// Clears the `reassoc` flag, which relaxed options set. With it, LLVM moves divisions into loops, and the
/// code is slower.
void forbid_reassociation(ir::Module& module);

/// For optimised IR. Makes a small fill or copy a store of whole elements, and leaves any other as it is.
/// LLVM would copy byte by byte in a loop. It would fill a private array through generic 64-bit stores, after
/// which ptxas cannot keep the array in registers.
void store_whole_elements(ir::Module& module);

} // namespace clembed::generator
