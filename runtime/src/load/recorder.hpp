// Appends to the files that CLEMBED_RECORD names. A process reads such a file again only if another has
// changed it.
#pragma once

#include "core/format/recording_index.hpp"
#include "os/files.hpp"

namespace clembed::detail {

/// Under `clembed run --record` inside another, this lists the files of the outer ones, one on each line.
inline constexpr const char* outer_recordings_variable = "CLEMBED_OUTER_RECORDINGS";

/// The file of CLEMBED_RECORD, and the outer ones. Empty if nothing is being recorded.
Strings active_recordings();

/// Gets what a recording has, and returns the entries to append.
using LackingEntries = FunctionRef<std::string(const RecordingIndex& present)>;

/// Adds the entries that each recording lacks, and gives whether there were any. Throws Error: a user
/// must not build from an incomplete recording without knowing.
bool add_to_recordings(const Strings& recordings, LackingEntries choose_entries);

} // namespace clembed::detail
