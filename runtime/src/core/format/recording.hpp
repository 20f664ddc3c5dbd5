// The entries of a recording, the file that CLEMBED_RECORD names. docs/format.md has the format.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

namespace clembed::core {

inline constexpr std::string_view record_tag = "clembed-record-2";
/// Closes each entry, so that one which was cut short can be told from one that is whole.
inline constexpr std::string_view record_end = "end";

/// How an entry names a device: without the driver's version, so that an update adds no entries.
std::string recorded_device(const Identity& device);

/// A load of the program with this qualified name.
std::string load_entry(std::string_view program, const Identity& device, const Settings& settings);

/// A text made at run time, and one build of it.
std::string text_entry(std::string_view text);
std::string build_entry(std::string_view text, const Identity& device, const Settings& settings);

} // namespace clembed::core
