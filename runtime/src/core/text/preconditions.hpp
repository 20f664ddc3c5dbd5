// Checks that the flattened text leaves to the driver, since only the driver knows the language and the
// macros.
#pragma once

#include "core/text/include_graph.hpp"

namespace clembed::core {

/// The lines for the start of the text: an #error for a driver that compiles it in the other language, if a
/// file has other directives in that one. Mostly none.
std::string language_check(SourceFiles& files, const IncludeGraph& graph);

/// The lines for the start of a file: an #error that gives the remedy, if the file is a C++ string that holds
/// kernels. Mostly none.
std::string host_string_check(std::string_view text, std::string_view name);

} // namespace clembed::core
