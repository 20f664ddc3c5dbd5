// The settings that a unit is built with on one device, and when two such settings give the same program.
#pragma once

#include "core/format/entries.hpp"
#include "core/model/reason.hpp"
#include "core/support/function_ref.hpp"
#include "core/text/vocabulary.hpp"

namespace clembed::core {

/// The unit's own settings, then each FOR clause that matches the device, then `run_time`. The -I folders of
/// `run_time` are kept only if a __has_include of the unit found nothing. Throws the Error of
/// check_include_macros().
Settings effective_settings(const Unit& unit, const Identity& device, const Settings& run_time);

/// Whether an option makes the driver read a file, whose text no key covers.
bool names_a_header(std::string_view options);

/// The same for the options that environment variables give to the device's driver.
bool injects_a_header(const Identity& device);

/// Throws Error if `settings` changes a macro that chose a header, as in `#include NAME`, or adds a
/// definition that holds __has_include or the like. Both were settled at build time.
void check_include_macros(const Unit& unit, const Settings& settings);

/// Nothing if the two settings are sure to give the same program.
/// `vocabulary` is called only if the answer depends on the text. If it gives nothing, the text is not at
/// hand, and every definition counts.
Mismatch settings_mismatch(const Settings& built, const Settings& wanted,
                           FunctionRef<std::optional<Vocabulary>()> vocabulary);

} // namespace clembed::core
