// The entries of a recording for a text made at run time.
#pragma once

#include "core/format/recording.hpp"
#include "core/format/written_build.hpp"

namespace clembed::core {

std::string text_entry(std::string_view text);

/// The build's options have no folders.
std::string build_entry(const WrittenBuild& build, const Identity& device);

/// What a recording with this content, which has LF line ends, lacks of the build on these devices. A build
/// that differs from a recorded one only in what is sure not to matter, such as the order of its definitions,
/// adds nothing.
std::string lacking_entries(std::string_view content, const WrittenBuild& build,
                            const std::vector<Identity>& devices);

} // namespace clembed::core
