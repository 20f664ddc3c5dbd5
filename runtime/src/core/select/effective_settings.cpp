#include "core/select/effective_settings.hpp"

#include "core/select/selector.hpp"
#include "core/support/fail.hpp"
#include "core/text/reserved_names.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

bool same(const Definition* a, const Definition* b) {
    return a != nullptr && b != nullptr ? *a == *b : a == b;
}

std::string describe(const Definition* definition, std::string_view name) {
    return definition == nullptr   ? cat({"no ", name})
           : definition->undefined ? cat({"-U", name})
                                   : to_string(*definition);
}

const Definition* if_defined(const Definition* definition) {
    return definition != nullptr && !definition->undefined ? definition : nullptr;
}

// The options of OpenCL are independent of each other. Those that a driver hands to Clang are not:
// -fno-finite-math-only undoes a part of an earlier -ffast-math. Nor are two values of one option.
bool order_matters(std::string_view option, const Strings& all) {
    for (const std::string& other : all)
        if (other != option && set_the_same(option, other))
            return true;
    return has_word("-X -f -m", option.substr(0, 2)) || starts_with(option, "-cl-ext=");
}

Strings significant_options(const Settings& settings) {
    Strings ordered;
    Strings others;
    for (const std::string& option : settings.options) {
        if (order_matters(option, settings.options))
            ordered.push_back(option);
        else if (option != "-w" || contains(settings.options, "-Werror"))
            others.push_back(option);
    }
    if (!ordered.empty())
        others.push_back(join(ordered, " "));
    return others;
}

Mismatch options_mismatch(const Settings& built, const Settings& wanted) {
    const Strings had = significant_options(built);
    const Strings needed = significant_options(wanted);
    for (const std::string& option : needed)
        if (!contains(had, option))
            return because(Reason::Kind::option_absent, option);
    for (const std::string& option : had)
        if (!contains(needed, option))
            return because(Reason::Kind::option_present, option);
    return std::nullopt;
}

// A macro that the text can name brings in the words of its value, which can name further macros.
void add_reachable_values(Vocabulary& vocabulary, const Settings& settings) {
    std::vector<char> added(settings.definitions.size());
    for (bool grew = true; grew;) {
        grew = false;
        for (std::size_t i = 0; i < added.size(); ++i) {
            const Definition& definition = settings.definitions[i];
            if (added[i] == 0 && (is_reserved(definition.name) || vocabulary.can_name(definition.name))) {
                vocabulary.add(vocabulary_of(definition.value));
                added[i] = 1;
                grew = true;
            }
        }
    }
}

// Whether an option such as -include may add text that the vocabulary does not cover. Any macro can then
// matter.
bool includes_unseen_text(const Settings& settings) {
    return std::any_of(settings.options.begin(), settings.options.end(), [](const std::string& option) {
        return names_a_header(option) || starts_with(option, "-X");
    });
}

// The flattener evaluates these words at build time, so a definition that comes later must not hold one.
// Empty if the value has none.
std::string_view file_dependent_word(std::string_view value) {
    if (contains(value, "_Pragma") && (contains(value, "once") || contains(value, "_macro")))
        return "_Pragma";
    if (contains(value, "__has_") && contains(value, "include"))
        return "__has_include";
    return contains(value, "__INCLUDE_LEVEL__") ? "__INCLUDE_LEVEL__" : "";
}

} // namespace

bool names_a_header(std::string_view options) {
    return contains(options, "-include") || contains(options, "-imacros") || starts_with(options, "-I") ||
           contains(options, " -I");
}

bool injects_a_header(const Identity& device) {
    return names_a_header(replace_all(device.injected_options, "=", " ")) ||
           contains(device.injected_options, "-isystem");
}

void check_include_macros(const Unit& unit, const Settings& settings) {
    for (const std::string& name : unit.include_macros) {
        const Definition* built = unit.settings.find(name);
        const Definition* wanted = settings.find(name);
        if (!same(if_defined(built), if_defined(wanted)))
            fail(CL_INVALID_BUILD_OPTIONS,
                 {"the macro ", name, " chose a computed #include at build time (", describe(built, name),
                  "), so it cannot become ", describe(wanted, name), ". Declare a VARIANT for each value"});
    }
    for (const Definition& definition : settings.definitions) {
        const std::string_view word = file_dependent_word(definition.value);
        if (!word.empty() && !same(unit.settings.find(definition.name), &definition))
            fail(CL_INVALID_BUILD_OPTIONS, {"the macro ", definition.name, " holds ", word,
                                            ", whose meaning is settled when the files are put together. ",
                                            "Move it to DEFINITIONS or a VARIANT"});
    }
}

Settings effective_settings(const Unit& unit, const Identity& device, const Settings& run_time) {
    Settings settings = unit.settings;
    for (const DeviceSettings& clause : unit.device_settings)
        if (matches(parse_selector(clause.selector), device))
            settings.apply(clause.settings);
    // Drop a load's `-include x.h` if the build has already put that file into the text.
    Settings later = run_time;
    later.options.clear();
    for (const std::string& option : run_time.options)
        if (!contains(unit.embedded_options, option))
            later.options.push_back(option);
    // A load's folders come after the build's, so they can only hold what was not found there.
    if (unit.misses_a_header)
        for (const std::string& folder : run_time.folders)
            later.options.push_back(cat({"-I ", quote_value(folder)}));
    settings.apply(later);
    check_include_macros(unit, settings);
    return settings;
}

Mismatch settings_mismatch(const Settings& built, const Settings& wanted,
                           FunctionRef<std::optional<Vocabulary>()> vocabulary) {
    if (Mismatch mismatch = options_mismatch(built, wanted))
        return mismatch;

    Strings differing;
    for (const Settings* side : {&wanted, &built})
        for (const Definition& definition : side->definitions)
            if (!same(built.find(definition.name), wanted.find(definition.name)))
                differing.push_back(definition.name);
    if (differing.empty())
        return std::nullopt;

    // A macro also counts if the text reaches it through another, as `A` reaches `B` under -DA=B. Following
    // the load's definitions is enough, since the blob's agree with them up to the first macro that differs.
    std::optional<Vocabulary> words = vocabulary();
    if (words)
        add_reachable_values(*words, wanted);
    for (const std::string& name : differing)
        if (!words || is_reserved(name) || words->can_name(name) || includes_unseen_text(wanted))
            return because(Reason::Kind::definition, name, describe(built.find(name), name),
                           describe(wanted.find(name), name));
    return std::nullopt;
}

} // namespace clembed::core
