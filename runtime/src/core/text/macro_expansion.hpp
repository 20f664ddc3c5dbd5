// As much macro expansion as a computed #include needs.
#pragma once

#include "core/text/lexer.hpp"

#include <functional>
#include <string>

namespace clembed::core {

/// The text after `#define`, starting with the macro's name; empty if the name is no macro.
using MacroLookup = std::function<std::string_view(const std::string& name)>;

/// Expands the operand of #include to `"name"` or `<name>`. Empty if it gives neither.
std::string expand_header_name(const Tokens& operand, const MacroLookup& lookup);

} // namespace clembed::core
