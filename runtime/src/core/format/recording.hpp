// The entries of a recording, the file that CLEMBED_RECORD names. docs/format.md has the format.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

namespace clembed::core {

/// Each entry starts with the version that brought its form.
inline constexpr std::string_view record_tag = "clembed-record-2";
/// For a build with its option string, and for a text whose lines have escapes.
inline constexpr std::string_view written_record_tag = "clembed-record-3";
/// Closes each entry, so that one which was cut short can be told from one that is whole.
inline constexpr std::string_view record_end = "end";
/// Starts the field of a build's option string, which may be empty.
inline constexpr std::string_view record_options = "options:";

/// How an entry names a device: without the driver's version, so that an update adds no entries.
std::string recorded_device(const Identity& device);

/// A field, or a line of a text, without tabs and line ends.
std::string escape_field(std::string_view field);
std::string unescape_field(std::string_view field);

/// An entry of version 2 that lists settings: a `load` of a program's qualified name, or a `build` of a text.
std::string settings_entry(std::string_view kind, std::string_view subject, const Identity& device,
                           const Settings& settings);

} // namespace clembed::core
