// Every definition that each macro has, anywhere in a text.
//
// Conditions depend on the device, so the definition in force at a place is seldom known. Where it matters,
// as in a computed include, each combination of definitions is tried. The flattened text then tracks which
// one is in force in a marker macro, and lets the driver choose.
#pragma once

#include "core/includes/macro_expansion.hpp"
#include "core/model/settings.hpp"
#include "core/text/directives.hpp"

#include <map>

namespace clembed::core {

class MacroTable {
public:
    static constexpr std::size_t max_combinations = 1024;

    explicit MacroTable(const Settings& settings);

    /// Takes note of a define, undef or push_or_pop, and ignores other directives.
    void add(const Directive& directive);

    /// Calls `expand` once for each combination of the definitions that it looks up. Returns the condition on
    /// markers for each call, which is empty if there is only one. The place is for the Error of too many.
    Strings for_each_combination(const std::function<void(const MacroLookup&)>& expand, std::string_view file,
                                 std::size_t line);
    /// The names that were looked up there, whether or not they were macros.
    Strings looked_up() const;
    /// The lines that must follow a define, undef or push_or_pop to keep its marker true. Mostly none.
    std::string marker_update(const Directive& directive) const;

    /// `words`, and the macros whose expansion can hold one of them.
    MacroNames leading_to(MacroNames words) const;
    /// `words`, and the words that their expansion can hold.
    MacroNames reached_from(MacroNames words) const;

    /// Whether the macro stays defined once it is.
    bool is_never_undefined(const std::string& name) const { return !find(name).can_be_undefined; }
    /// Whether the files define or undefine the macro anywhere.
    bool is_changed(const std::string& name) const { return find(name).can_be_undefined || count(name) != 0; }
    /// Whether they can change it after they have defined it.
    bool is_variable(const std::string& name) const {
        return find(name).can_be_undefined || find(name).varies;
    }
    /// How many #define directives it has.
    std::size_t count(const std::string& name) const { return find(name).define_count; }

private:
    struct Macro {
        /// What it can be: first as the settings leave it, then after each directive. Empty is undefined.
        std::vector<std::string_view> states{std::string_view()};
        std::string_view last_definition;
        std::size_t define_count = 0;
        bool varies = false;
        bool can_be_undefined = false;
        bool looked_up = false;

        std::size_t state_of(std::string_view definition) const;
    };

    const Macro& find(const std::string& name) const;

    Strings settings_definitions_;
    std::map<std::string, Macro> macros_;
    Macro absent_;
};

} // namespace clembed::core
