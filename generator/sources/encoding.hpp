// Brings a file as an editor saved it to the form that is stored: its own bytes, with LF line ends.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// The file's bytes with LF line ends, and without a byte-order mark. UTF-16 with its mark becomes UTF-8.
std::string decoded_text(std::string_view bytes);

/// UTF-16 becomes UTF-8, and a byte-order mark goes. Other bytes pass through, as in a compiler. A file that
/// is wrapped in C++ raw strings is unwrapped. Line numbers stay. Throws Error if the bytes are not text.
std::string normalise_source(std::string_view bytes);

} // namespace clembed::generator
