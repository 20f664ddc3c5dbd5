// Which run-time settings are sure to give the same program, so that it is compiled only once.
#pragma once

#include "core/format/entries.hpp"
#include "core/support/function_ref.hpp"
#include "core/text/vocabulary.hpp"
#include "system/base.hpp"

#include <map>

namespace clembed::generator {

/// Whether a load on `device` with either of two run-time settings is sure to give the same program.
bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b);

/// Finds, among the settings of one text on one device, the earlier ones that give the same program. It
/// compares only those that agree in their options and in each macro that the text names, so a thousand
/// settings stay quick.
class SettingsIndex {
public:
    /// Gives the number of the first earlier settings for which `is_same` holds. If there are none, it adds
    /// these settings under `number`, and gives that.
    std::size_t find_or_add(const Entries& sources, const Unit& unit, const Identity& device,
                            const Settings& settings, std::size_t number,
                            FunctionRef<bool(std::size_t earlier)> is_same);

private:
    /// The first settings wait here, since most texts have no others and need no vocabulary.
    std::optional<std::pair<Settings, std::size_t>> first_;
    std::optional<Vocabulary> words_;
    std::map<std::string, std::vector<std::size_t>> numbers_;
};

} // namespace clembed::generator
