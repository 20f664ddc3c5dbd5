// Everything that the generator says goes to standard error.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// One write, so that the lines of parallel jobs do not mix.
void say(std::string_view text);

void warn(std::string_view message);
/// With the log of the tool or driver that failed.
void warn(const Error& error);

/// The text with `warning:` for each `error:`. MSBuild fails a step that prints the latter, whatever its
/// status.
std::string without_errors(std::string_view text);

} // namespace clembed::generator
