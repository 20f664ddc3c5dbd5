// A text made at run time, as a program: its key is the digest of the text.
#pragma once

#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

#include <optional>

namespace clembed::core {

/// The text as a compiler reads it: without a byte-order mark or zeros at its end, and with LF line ends.
std::string plain_text(std::string_view text);

/// The blob_key() of a program that is this one plain text, whether it was recorded or is in SOURCES.
Digest text_key(std::string_view text);

/// A word, such as `include` or `__DATE__`, through which the text may read a file or the clock. No blob can
/// stand for such a text.
std::optional<std::string_view> word_that_reads_outside(std::string_view text, const Settings& settings);

/// False if no such word stands in the text as it is written. It is much quicker.
bool may_mention_outside(std::string_view text);

} // namespace clembed::core
