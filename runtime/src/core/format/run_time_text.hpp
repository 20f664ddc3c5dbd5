// A text made at run time, as a program: its key is the digest of the text.
#pragma once

#include "core/model/settings.hpp"
#include "core/support/digest.hpp"
#include "core/text/plain_text.hpp"

#include <optional>

namespace clembed::core {

/// The blob_key() of a program that is this one plain text, whether it was recorded or is in SOURCES.
Digest text_key(std::string_view text);

/// PyOpenCL ends each text with `__constant int pyopencl_defeat_cache_<random digits> = 0;`. Nothing else
/// names that constant, so it changes no kernel. This gives the text without it, and any other text as it is.
std::string_view without_random_ending(std::string_view text);

/// A quick test of whether the text or its settings may include a file. It misses a word that `##` pastes, or
/// that is split over lines.
bool may_include(std::string_view text, const Settings& settings);

/// A directive or a macro, such as `include` or `__DATE__`, through which the plain texts may read a file or
/// the clock. No blob can stand for them. With `has_all_includes`, they are a text and all that it includes,
/// so #include and __has_include do not count.
std::optional<std::string_view> word_that_reads_outside(const std::vector<std::string_view>& texts,
                                                        const Settings& settings, bool has_all_includes);

/// A much quicker test for such words, other than those of may_include(). It looks only for their letters.
bool may_mention_outside(std::string_view text);

} // namespace clembed::core
