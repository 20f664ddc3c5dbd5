// Tells a recording from any other file, so that a mistaken name costs nobody a file.
#pragma once

#include <string_view>

namespace clembed::core {

/// Throws Error, naming `file`, unless entries can be appended to this content. That is so for a recording of
/// any version, also after an editor or a merge has changed it, and for an empty file.
void check_is_recording(std::string_view content, std::string_view file);

} // namespace clembed::core
