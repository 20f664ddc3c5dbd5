// Evaluates the condition of an #if, as far as that is the same on every device.
#pragma once

#include "core/text/directives.hpp"

#include <map>

namespace clembed::core {

struct KnownMacro {
    bool defined = false;
    std::string_view definition; ///< The text after `#define`, such as "N 4". Empty if the value is unknown.
};

/// Nothing is known about a macro that is not in the map: it may be defined or not.
using KnownMacros = std::map<std::string, KnownMacro>;

/// Whether the condition of an #if, #elif, #else and so on is true. Nullopt if `known` does not decide that.
std::optional<bool> evaluate(const Directive& directive, const KnownMacros& known);

/// Fills in `macro`, `negated` and `by_value`, if the condition only tests whether one macro is set, as
/// `#ifndef G`, `#if !defined(G)` and `#if G == 0` do.
void find_tested_macro(Directive& directive);

} // namespace clembed::core
