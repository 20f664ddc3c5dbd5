// Brings every driver's log to `file:line:column: error:`, with the user's files and lines.
#pragma once

#include <string>
#include <string_view>

namespace clembed::core {

/// `#line <line> "<name>"` and a line end, in the form that map_log() finds again.
std::string line_mark(std::size_t line, std::string_view name);

/// Throws the Error for files that cannot be flattened. Its build log holds the place and the message.
[[noreturn]] void fail_at(std::string_view name, std::size_t line, std::string_view message);

/// `text` is the flattened text that the driver was given.
std::string map_log(std::string_view log, std::string_view text);

} // namespace clembed::core
