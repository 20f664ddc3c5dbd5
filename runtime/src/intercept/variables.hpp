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

/// The file of counts for `clembed run`, or one on each line if one run is inside another. Each event appends
/// one byte, so any number of processes can share the file, and a killed one leaves it valid.
inline constexpr const char* tally_variable = "CLEMBED_TALLY";

enum class Event : char { served = 's', compiled = 'c', recorded = 'r', own_binary = 'b' };

/// Added to the name of that file, it gives the file of reasons. Each line says why one build was not served,
/// or not recorded.
inline constexpr const char* reasons_suffix = ".reasons";

} // namespace clembed::detail
