// A text made at run time, as a program: its key is the digest of the text.
#pragma once

#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

#include <optional>

namespace clembed::core {

std::string_view without_byte_order_mark(std::string_view text);

/// Without zeros at its end. Many hosts count the terminator in a length.
std::string_view without_terminators(std::string_view text);

/// It has the lines, and the line numbers, that a compiler sees in the text.
std::string with_lf_line_ends(std::string_view text);

/// The text as a file of SOURCES is stored: without a byte-order mark or zeros at its end, and with LF line
/// ends.
std::string plain_text(std::string_view text);

/// The blob_key() of a program that is this one plain text, whether it was recorded or is in SOURCES.
Digest text_key(std::string_view text);

/// A directive or a macro, such as `include` or `__DATE__`, through which the plain text may read a file or
/// the clock. No blob can stand for such a text.
std::optional<std::string_view> word_that_reads_outside(std::string_view text, const Settings& settings);

/// False if no such word stands in the text as it is written. It is much quicker.
bool may_mention_outside(std::string_view text);

} // namespace clembed::core
