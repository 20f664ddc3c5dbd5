// An outline of a recorded text holds a short hash for each of its lines and headers. A pack has no texts, so
// this is what lets the log say where a text that has no blob differs from a recorded one.
#pragma once

#include "core/format/container.hpp"
#include "core/model/program.hpp"

namespace clembed::core {

/// `text` has LF line ends. `tree` has the text as file 0, or no files at all if there are no includes.
std::string outline_of(std::string_view text, const SourceTree& tree);

/// A sentence on the first difference from the most similar of `outlines`. Nothing unless they share half
/// their lines. Throws Error.
std::optional<std::string> describe_nearest(const Entries& outlines, std::string_view text,
                                            const SourceTree& tree);

} // namespace clembed::core
