// Brings a file as an editor saved it to the one form that is stored: UTF-8 with LF line ends.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Takes UTF-8 or UTF-16, with or without a byte-order mark; other bytes count as Latin-1. A file that is
/// wrapped in C++ raw strings is unwrapped. Line numbers stay. Throws Error if the bytes are not text.
std::string normalise_source(std::string_view bytes);

/// Reads each byte that is not part of a UTF-8 sequence as Latin-1.
std::string to_utf8(std::string_view bytes);

} // namespace clembed::generator
