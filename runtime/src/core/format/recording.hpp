// The entries of a recording, the file that CLEMBED_RECORD names. docs/format.md has the format.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

namespace clembed::core {

/// An entry's first field names the version of the format that introduced such entries. This one is for a
/// load, and for a text without a CR.
inline constexpr std::string_view record_tag = "clembed-record-2";
/// For a build, and for a text with a CR, whose lines then have escapes.
inline constexpr std::string_view written_record_tag = "clembed-record-3";
/// Closes each entry, so that one which was cut short can be told from one that is whole.
inline constexpr std::string_view record_end = "end";
/// Starts the field of a build's option string, which may be empty.
inline constexpr std::string_view record_options = "options:";

/// Whether the line starts an entry of any version. A process that was killed may have written only the first
/// few letters, so those count too.
bool starts_like_an_entry(std::string_view line);

/// Throws Error, naming `file`, unless entries can be appended to this content: it must be empty, or a
/// recording of any version. That keeps a mistaken file name from damaging another file.
void check_is_recording(std::string_view content, std::string_view file);

/// How an entry names a device: without the driver's version, so that an update adds no entries.
std::string recorded_device(const Identity& device);

/// Writes each tab, line end and backslash as an escape, such as `\t`.
std::string escape_field(std::string_view field);
std::string unescape_field(std::string_view field);

/// An entry that lists settings. For the kind `load`, the subject is the program's qualified name.
std::string settings_entry(std::string_view kind, std::string_view subject, const Identity& device,
                           const Settings& settings);

} // namespace clembed::core
