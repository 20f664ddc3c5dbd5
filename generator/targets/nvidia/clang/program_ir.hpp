// What the PTX route needs to know of a program's IR, and the changes that it makes to it.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Whether a `#pragma OPENCL FP_CONTRACT` governs some product. Clang marks all others with `contract`.
bool limits_contraction(std::string_view ir);

/// PTX cannot call a kernel, and is slower with an image that a function was handed. Where a program may do
/// either, this lets every call be inlined, as the driver does.
std::string with_inlinable_calls(std::string_view ir);

/// Takes back the leave to regroup arithmetic, which relaxed options give. LLVM uses it to move divisions
/// into loops, and so makes slower code than without it.
std::string without_reassociation(std::string_view ir);

/// For optimised IR. LLVM fills a private array through generic 64-bit stores, after which ptxas cannot keep
/// it in registers. This makes a small fill or copy a store of whole elements.
std::string with_element_stores(std::string_view ir);

} // namespace clembed::generator
