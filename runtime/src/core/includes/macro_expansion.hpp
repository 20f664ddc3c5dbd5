// As much macro expansion as a computed #include, a __has_include or a _Pragma needs.
#pragma once

#include "core/text/lexer.hpp"

#include <functional>
#include <set>
#include <string>

namespace clembed::core {

using MacroNames = std::set<std::string>;

/// The text after `#define`, starting with the macro's name; empty if the name is no macro.
using MacroLookup = std::function<std::string_view(const std::string& name)>;

/// Expands the operand of #include to `"name"` or `<name>`. Empty if it gives neither.
std::string expand_header_name(const Tokens& operand, const MacroLookup& lookup);

/// Expands the macros in `names`, and any macro in their arguments or in the operand of a _Pragma. The others
/// are left to the driver. Empty if the expansion is too long.
std::string expand_some(const Tokens& tokens, const MacroNames& names, const MacroLookup& lookup);

} // namespace clembed::core
