// The settings of a program, from the values of add_opencl_kernels()'s keywords.
#pragma once

#include "core/format/entries.hpp"
#include "system/base.hpp"

namespace clembed::generator {

/// Splits a CMake list. A semicolon stays inside brackets or quotes, and after a backslash.
Strings split_list(std::string_view list);

/// The compiler arguments in the values of OPTIONS. A value may be one argument with spaces, or several.
Strings option_arguments(const Strings& values);

/// "16x16" gives "16x16x1". Throws Error.
std::string parse_local_size(std::string_view text);

/// Parses `FOR <selector> <values>...`. Throws Error for -I, and for the selectors `none` and `spirv`.
DeviceSettings parse_for_clause(const std::string& selector, const Strings& values);

} // namespace clembed::generator
