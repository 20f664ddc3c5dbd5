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

/// The file of counts for `clembed run`. Each event appends one byte, so any number of processes can share
/// the file, and a killed one leaves it valid.
inline constexpr const char* tally_variable = "CLEMBED_TALLY";

enum class Event : char { served = 's', compiled = 'c', recorded = 'r' };

} // namespace clembed::detail
