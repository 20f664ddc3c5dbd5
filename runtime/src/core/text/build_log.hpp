// The locations in compiler messages: writes the #line and #error directives of a flattened text, and
// rewrites each driver's build log to `file:line:column: error:`, with the user's files and lines.
#pragma once

#include <string>
#include <string_view>

namespace clembed::core {

/// A file's name as a string literal for a #line directive.
std::string quoted_name(std::string_view name);

/// `#line <line> "<name>"` and a line end, in the form that map_log() finds again.
std::string line_mark(std::size_t line, std::string_view name);

/// An #error directive and a line end. `/*` and backslashes in the message are altered, so that they cannot
/// start a comment or continue the line.
std::string error_directive(std::string_view message);

/// Throws the Error for files that cannot be flattened. Its build log holds the place and the message.
[[noreturn]] void fail_at(std::string_view name, std::size_t line, std::string_view message);

/// Rewrites a driver's log to the user's files and lines. `text` is the flattened text that the driver
/// compiled.
std::string map_log(std::string_view log, std::string_view text);

} // namespace clembed::core
