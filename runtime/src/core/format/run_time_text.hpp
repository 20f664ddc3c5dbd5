// A text made at run time, as a program: its key is the digest of the text.
#pragma once

#include "core/model/settings.hpp"
#include "core/support/digest.hpp"
#include "core/text/plain_text.hpp"

#include <optional>

namespace clembed::core {

/// The blob_key() of a program that is this one plain text, whether it was recorded or is in SOURCES.
Digest text_key(std::string_view text);

/// A directive or a macro, such as `include` or `__DATE__`, through which the plain text may read a file or
/// the clock. No blob can stand for such a text.
std::optional<std::string_view> word_that_reads_outside(std::string_view text, const Settings& settings);

/// A much quicker test for such words, which looks only for their letters. It misses one that `##` pastes.
bool may_mention_outside(std::string_view text);

} // namespace clembed::core
