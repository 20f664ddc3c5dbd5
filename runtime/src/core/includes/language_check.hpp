// Checks that the flattened text leaves to the driver, since only the driver knows the language and the
// macros.
#pragma once

#include "core/includes/include_graph.hpp"

namespace clembed::core {

/// The lines for the start of the text: an #error for a driver that compiles it in the other language, if a
/// file has other directives in that one. Mostly none.
std::string language_check(SourceFiles& files, const IncludeGraph& graph);

} // namespace clembed::core
