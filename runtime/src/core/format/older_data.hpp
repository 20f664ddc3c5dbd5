// The one place that knows how earlier releases stored their data. Readers pass what they find through these
// functions, and all other code knows only today's form. docs/format.md describes each version.
#pragma once

#include "core/model/blob.hpp"
#include "core/support/digest.hpp"

namespace clembed::core {

/// Releases 0.1 and 0.2 stored no revisions with a blob. This gives 1 for each maker that worked as its
/// revision 1 does, and 0 for each that may have made this blob wrong.
Revisions infer_revisions(const BlobInfo& blob);

/// The key under which release 0.1 cached a program. It had the device's whole name, which on Mesa can change
/// with the Linux kernel.
Digest older_cache_key(Digest exact_key, const Identity& device);

/// The device field that a `load` entry of version 1 gets when it is upgraded, since that version named no
/// device.
inline constexpr std::string_view unrecorded_device = "?";
/// The checksum field that a `build` entry of version 2 gets when it is upgraded. That version kept a build's
/// settings, but not the option string that they came from, so that string is a guess.
inline constexpr std::string_view guessed_options = "guessed";

/// Takes the tab-separated fields of a recording's line, and gives those that this release would write. Any
/// line but a whole entry of an earlier version stays as it is. Throws Error for a malformed setting.
Strings upgrade_recorded_entry(Strings fields);

/// The entry that version 2 wrote for this build of a plain text.
std::string older_build_entry(Digest text, const Identity& device, const Settings& settings);

} // namespace clembed::core
