// OpenCL C's built-in functions for NVIDIA's GPUs, from the source files in the folder built_ins.
#pragma once

#include "backends/common/tools.hpp"
#include "backends/ir/module.hpp"
#include "backends/nvidia/clang/float_rules.hpp"

namespace clembed::generator {

/// The #define lines that make built_ins/all.cl compile the built-ins that `program` calls, under these
/// rules.
std::string built_in_macros(const ir::Module& program, const FloatRules& rules, bool with_libdevice);

/// Turns calls of NVIDIA's intrinsics into calls of their replacements in built_ins/intrinsics.ll.
void replace_intrinsics(ir::Module& library);

/// Removes `convergent` from the built-ins' inline assembly. Clang puts it on all assembly, in case that is a
/// barrier, and it prevents most loop optimisations. None of the built-ins' assembly is a barrier.
void make_assembly_movable(ir::Module& library);

/// Compiles the built-ins that `program` calls, and returns the files to link it with, in order. `arguments`
/// are clang's, with -target. If `libdevice` is empty, the functions that need it are left out.
Strings compile_built_ins(const Workspace& workspace, const ir::Module& program, Strings arguments,
                          const FloatRules& rules, const fs::path& libdevice);

} // namespace clembed::generator
