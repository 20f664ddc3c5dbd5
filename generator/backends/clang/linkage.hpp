// Which functions and variables of a module others can see, and under which names.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// Whether a host can create it with clCreateKernel.
bool is_host_kernel(const ir::Function& function);

/// The names of those kernels.
Strings kernel_names(const ir::Module& module);

/// The functions and variables that no other module may define too.
Strings exported_symbols(const ir::Module& module);

/// Makes `inline` functions private, so that their bodies are kept. By C99's rules, a call that is not
/// inlined would be undefined. That never shows with drivers, which inline every call.
void keep_inline_bodies(ir::Module& module);

/// Makes every function but the kernels private, so that llvm-link drops those that no kernel reaches.
void make_functions_private(ir::Module& module);

/// Renames the text's own functions, except kernels, so that no later tool takes one for a built-in. For
/// example, llvm-spirv replaces any function whose name starts like a built-in's, such as `convert_pixel`.
void rename_own_functions(ir::Module& module);

/// Renames the text's own variables too, since PTX has names of its own, such as `WARP_SZ`.
void rename_own_variables(ir::Module& module);

} // namespace clembed::generator
