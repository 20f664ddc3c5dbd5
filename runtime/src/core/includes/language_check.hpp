// OpenCL C and C++ for OpenCL lex a few things differently: a `#define` line inside `R"( ... )"` is a
// directive only in C. The resolver reads the files in the language of OPTIONS, but a load may choose the
// other.
#pragma once

#include "core/includes/include_graph.hpp"

namespace clembed::core {

/// Lines to put first in the text. If some file has other directives in the other language, they stop a
/// compile in that language with an #error. Otherwise the result is empty.
std::string language_check(SourceFiles& files, const IncludeGraph& graph);

} // namespace clembed::core
