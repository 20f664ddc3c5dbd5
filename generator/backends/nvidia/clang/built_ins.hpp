// OpenCL C's built-in functions for NVIDIA's GPUs, from the source files in the folder built_ins.
#pragma once

#include "backends/common/tools.hpp"
#include "backends/ir/module.hpp"
#include "backends/nvidia/clang/float_rules.hpp"

namespace clembed::generator {

/// The macros with which built_ins/all.cl gives the built-ins that `program` calls, and few others.
std::string built_in_macros(const ir::Module& program, const FloatRules& rules, bool with_libdevice);

/// Turns calls of NVIDIA's intrinsics into calls of their replacements in built_ins/intrinsics.ll.
void replace_intrinsics(ir::Module& library);

/// Clang takes all assembly for a barrier that every work-item must reach, which stops most changes to a
/// loop. The built-ins' assembly is never that.
void make_assembly_movable(ir::Module& library);

/// Compiles the built-ins that `program` calls, and gives the files to link it with, in order. `arguments`
/// are clang's for the target. If `libdevice` is empty, the mathematics that needs it is left out.
Strings compile_built_ins(const Workspace& workspace, const ir::Module& program, Strings arguments,
                          const FloatRules& rules, const fs::path& libdevice);

} // namespace clembed::generator
