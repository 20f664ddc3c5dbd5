// How `clembed run` talks to the doors in the processes that it starts.
#pragma once

namespace clembed::detail {

/// Packs to serve from, listed as in PATH.
inline constexpr const char* packs_variable = "CLEMBED_PACKS";

#ifdef _WIN32
inline constexpr char list_separator = ';';
#else
inline constexpr char list_separator = ':';
#endif

/// A file that gets one byte for each event, so that any number of processes can add to it, or be killed.
inline constexpr const char* tally_variable = "CLEMBED_TALLY";

enum class Event : char { served = 's', compiled = 'c', recorded = 'r' };

} // namespace clembed::detail
