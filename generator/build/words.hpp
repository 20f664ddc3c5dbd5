// The runtime's comparison of settings, for sources whose vocabulary has not been stored.
#pragma once

#include "core/format/stored_sources.hpp"
#include "system/base.hpp"

namespace clembed::generator {

Vocabulary words_of(const Entries& sources, const Unit& unit);

/// Whether a load on `device` with either of two run-time settings is sure to give the same program.
bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b);

} // namespace clembed::generator
