// Evaluates the condition of an #if, as far as that is the same on every device.
#pragma once

#include "core/text/directives.hpp"

#include <map>

namespace clembed::core {

struct KnownMacro {
    bool defined = false;
    std::string_view definition; ///< From the macro's name on; empty if the value is not known.
};

/// A name that is absent can be anything.
using KnownMacros = std::map<std::string, KnownMacro>;

/// Whether the branch of an #if, #elif, #else and so on is taken when it is reached. Nothing if in doubt.
std::optional<bool> evaluate(const Directive& directive, const KnownMacros& known);

/// Fills in `macro`, `negated` and `by_value`, if all that the condition asks is whether one macro is set.
void find_tested_macro(Directive& directive);

} // namespace clembed::core
