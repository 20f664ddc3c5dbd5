#include "programs/same_program.hpp"

#include "core/select/effective_settings.hpp"
#include "sources/unit_entries.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// Equal for any two settings that give the same program, and seldom for others.
std::string what_must_agree(const Vocabulary& words, const Unit& unit, const Identity& device,
                            const Settings& run_time) try {
    const Settings all = effective_settings(unit, device, run_time);
    Settings named;
    for (const Definition& definition : all.definitions)
        if (words.can_name(definition.name))
            named.definitions.push_back(definition);
    for (const std::string& option : all.options)
        if (option != "-w")
            add_once(named.options, option);
    std::sort(named.options.begin(), named.options.end());
    return encode(named);
} catch (const Error&) {
    return {};
}

} // namespace

bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b) {
    try {
        return !settings_mismatch(effective_settings(unit, device, a), effective_settings(unit, device, b),
                                  [&] { return words_of(sources, unit); });
    } catch (const Error&) {
        return false; // One of them gives no program at all, which its compile will report.
    }
}

std::size_t SettingsIndex::find_or_add(const Entries& sources, const Unit& unit, const Identity& device,
                                       const Settings& settings, std::size_t number,
                                       FunctionRef<bool(std::size_t earlier)> is_same) {
    if (!first_)
        return first_.emplace(settings, number).second;
    if (!words_ && encode(settings) == encode(first_->first) && is_same(first_->second))
        return first_->second;
    if (!words_) {
        words_ = words_of(sources, unit);
        numbers_[what_must_agree(*words_, unit, device, first_->first)].push_back(first_->second);
    }
    std::vector<std::size_t>& alike = numbers_[what_must_agree(*words_, unit, device, settings)];
    const auto same = std::find_if(alike.begin(), alike.end(), is_same);
    return same != alike.end() ? *same : alike.emplace_back(number);
}

} // namespace clembed::generator
