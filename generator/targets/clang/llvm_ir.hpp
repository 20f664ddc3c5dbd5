// Reads and edits LLVM IR as text, so that the generator needs no LLVM library.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

struct IrKernel {
    std::string name;
    std::string required_size; ///< As "16, 16, 1"; empty without reqd_work_group_size.
};

/// Those that a host can create.
std::vector<IrKernel> kernels_in(std::string_view ir);

/// The functions that are declared and not defined, as the IR spells them.
Strings declared_functions(std::string_view ir);

/// The functions and variables that no other module may define too.
Strings exported_symbols(std::string_view ir);

std::string without_declaration(std::string_view ir, std::string_view symbol);

/// Gives `inline` functions a body of their own. In C99 they have none unless a call is inlined, and drivers
/// inline every call.
std::string with_inline_definitions(std::string_view ir);

/// Makes every function but the kernels private, so that llvm-link drops those that no kernel reaches.
std::string with_private_functions(std::string_view ir);

} // namespace clembed::generator
