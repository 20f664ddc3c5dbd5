// Byte-order marks and line ends. Source files, texts made at run time and recordings all go through here.
#pragma once

#include <string>
#include <string_view>

namespace clembed::core {

/// Whether the bytes start with UTF-16's byte-order mark, in either order.
bool is_utf16(std::string_view bytes);

/// Without UTF-8's byte-order mark.
std::string_view without_byte_order_mark(std::string_view text);

/// Without zeros at its end. Many hosts count the terminating zero in a text's length.
std::string_view without_terminators(std::string_view text);

/// The text without either of those, and with LF line ends. Each line keeps the number that a compiler gives
/// it.
std::string plain_text(std::string_view text);

} // namespace clembed::core
