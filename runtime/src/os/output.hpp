// Writing that cannot end the process. By default a signal kills a process that writes to a pipe which nobody
// reads, or beyond `ulimit -f`. Here such a write only fails.
#pragma once

#include <cstdio>
#include <string_view>
#include <system_error>

namespace clembed::detail {

/// Writes and flushes.
std::error_code write_bytes(std::FILE* stream, std::string_view bytes) noexcept;

} // namespace clembed::detail
