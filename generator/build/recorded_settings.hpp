// Reads the file that CLEMBED_RECORD names. core/format/recording.hpp has its format.
#pragma once

#include "core/format/entries.hpp"
#include "system/base.hpp"

#include <map>

namespace clembed::generator {

/// The distinct run-time settings of each program, by its qualified name, in an order that does not depend on
/// the order of the loads.
using Recording = std::map<std::string, std::map<std::string, Settings>>;

/// Throws Error with the number of a line that is not a record. A last line without a line end may have been
/// cut short: it is left out, and the result is false.
bool read_recording(std::string_view text, Recording& recording);

/// Whether a load on `device` with either of two run-time settings is sure to give the same program.
bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b);

} // namespace clembed::generator
