// The entries of a recording, the file that CLEMBED_RECORD names. docs/format.md has the format.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/settings.hpp"
#include "core/support/digest.hpp"

namespace clembed::core {

/// An entry's first field names the version of the format that introduced such entries. This tag starts a
/// `load` entry, and a `text` entry whose source has no carriage return.
inline constexpr std::string_view record_tag = "clembed-record-2";
/// This tag starts a `build` entry, which has the options that an application built a text with. It also
/// starts a `text` entry whose source has a carriage return. That entry's lines are escaped by
/// escape_field().
inline constexpr std::string_view written_record_tag = "clembed-record-3";
/// This tag starts a `build` entry of a text with includes, a `link` entry and a `launch` entry. Their fields
/// have the prefixes below.
inline constexpr std::string_view tagged_record_tag = "clembed-record-4";
/// Closes each entry, so that one which was cut short can be told from one that is whole.
inline constexpr std::string_view record_end = "end";
/// The prefix of the field that holds a `build` entry's options, as in `options:-DN=8`.
inline constexpr std::string_view record_options = "options:";
inline constexpr std::string_view record_definition = "define:";
inline constexpr std::string_view record_file = "file:";
inline constexpr std::string_view record_include = "include:";
inline constexpr std::string_view record_original = "same:";
inline constexpr std::string_view record_input = "input:";
inline constexpr std::string_view record_link_options = "link:";
inline constexpr std::string_view record_local_size = "local:";
inline constexpr std::string_view record_global_size = "global:";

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
