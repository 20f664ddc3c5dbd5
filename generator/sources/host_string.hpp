// Some projects keep a kernel file as a piece of C++: in a macro that makes a string of it, or with a
// declaration before it. Valid OpenCL can look the same, so this only explains a build that has failed.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// A line for a log, with the remedy, if the text looks like such a file. Otherwise empty.
std::string host_string_note(std::string_view text, std::string_view file);

} // namespace clembed::generator
