// LLVM's PTX back end loses or misplaces bytes of some values that cross a call or enter a kernel. These
// changes pass such values in forms that it gets right. A kernel's arguments keep their sizes.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// For one unit, as clang wrote it. Clang returns a union as the value of one member, and so loses the bytes
/// that are padding in that member. This returns it through a pointer, and likewise a struct that is
/// packed, or that holds a union, a packed struct or a narrow vector.
void return_through_memory(ir::Module& unit);

/// For optimised IR. A kernel takes each struct as an array of integers, which has no padding to lose. Other
/// functions take a pointer, since up to LLVM 20 they can misread a struct argument that they index. Vectors
/// of 8-bit or 16-bit lanes are passed in memory to a kernel, and with 32-bit lanes elsewhere, since LLVM 18
/// to 21 read a `char2` as a `short2`.
void pass_plain_values(ir::Module& module);

} // namespace clembed::generator
