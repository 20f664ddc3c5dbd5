// Brings every driver's log to `file:line:column: error:`, with the user's files and lines.
#pragma once

#include <string>
#include <string_view>

namespace clembed::core {

/// A file's name as a string literal for a #line directive.
std::string quoted_name(std::string_view name);

/// `#line <line> "<name>"` and a line end, in the form that map_log() finds again.
std::string line_mark(std::size_t line, std::string_view name);

/// An #error directive and a line end. The message cannot start a comment or continue the line.
std::string error_directive(std::string_view message);

/// Throws the Error for files that cannot be flattened. Its build log holds the place and the message.
[[noreturn]] void fail_at(std::string_view name, std::size_t line, std::string_view message);

/// `text` is the flattened text that the driver was given.
std::string map_log(std::string_view log, std::string_view text);

} // namespace clembed::core
