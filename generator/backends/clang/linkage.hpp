// Which functions and variables of a module others can see, and under which names.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// Whether it is a kernel that a host can create.
bool is_host_kernel(const ir::Function& function);

/// The names by which a host creates them.
Strings kernel_names(const ir::Module& module);

/// The functions and variables that no other module may define too.
Strings exported_symbols(const ir::Module& module);

/// Gives `inline` functions a body of their own. In C99 they have none unless a call is inlined, and drivers
/// inline every call.
void keep_inline_bodies(ir::Module& module);

/// Makes every function but the kernels private, so that llvm-link drops those that no kernel reaches.
void make_functions_private(ir::Module& module);

/// Gives the text's own functions, but for its kernels, names that mean nothing to a later tool. llvm-spirv,
/// for one, replaces any function whose name starts like a built-in's, such as `convert_pixel`.
void rename_own_functions(ir::Module& module);

/// The same for variables, since PTX has names of its own, such as `WARP_SZ`.
void rename_own_variables(ir::Module& module);

} // namespace clembed::generator
