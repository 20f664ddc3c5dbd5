// Writing that cannot kill the process. By default, a write to a pipe that nobody reads raises SIGPIPE, and
// one beyond `ulimit -f` raises SIGXFSZ. Here such a write only fails.
#pragma once

#include <cstdio>
#include <string_view>
#include <system_error>

namespace clembed::detail {

/// Writes and flushes.
std::error_code write_bytes(std::FILE* stream, std::string_view bytes) noexcept;

/// Writes to standard error. A failure is ignored, since there is nowhere to report it.
void write_message(std::string_view text) noexcept;

} // namespace clembed::detail
