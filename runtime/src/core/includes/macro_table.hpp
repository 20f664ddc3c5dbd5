// Every definition that each macro has, anywhere in a text.
//
// Conditions depend on the device, so the definition in force at a line is seldom known. Where it matters, as
// in `#include IMPL`, every definition is tried. The definitions are numbered, and each `#define IMPL` in the
// flattened text is followed by one that sets a *marker*, `__clembed_state_IMPL`, to its number. The #include
// becomes an #if on the marker, with a branch for each header.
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

    /// Calls `expand` once for each combination of definitions of the macros that it looks up. Returns, for
    /// each call, the condition under which that combination is in force, such as `__clembed_state_IMPL ==
    /// 1`. It is empty if there is only one call. Throws Error, at `file` and `line`, beyond
    /// `max_combinations`.
    Strings for_each_combination(const std::function<void(const MacroLookup&)>& expand, std::string_view file,
                                 std::size_t line);
    /// The names that for_each_combination() has looked up so far, whether or not they were macros.
    Strings looked_up() const;
    /// The lines to write after a #define, #undef, push_macro or pop_macro, which update the macro's marker.
    /// Empty unless the macro was looked up.
    std::string marker_update(const Directive& directive) const;

    /// `words`, and every macro whose expansion can contain one of them. After `#define A B`, B gives A and
    /// B.
    MacroNames expanding_to(MacroNames words) const;
    /// `words`, and every word that their expansions can contain. After `#define A B`, A gives A and B.
    MacroNames expanded_from(MacroNames words) const;

    /// Whether the macro stays defined once it is.
    bool is_never_undefined(const std::string& name) const { return !find(name).can_be_undefined; }
    /// Whether the files define or undefine the macro anywhere.
    bool is_changed(const std::string& name) const { return find(name).can_be_undefined || count(name) != 0; }
    /// Whether the files undefine or restore the macro, or have different definitions of it.
    bool is_variable(const std::string& name) const {
        return find(name).can_be_undefined || find(name).varies;
    }
    /// How many #define directives it has.
    std::size_t count(const std::string& name) const { return find(name).define_count; }

private:
    struct Macro {
        /// Its possible definitions, numbered as its marker counts them. The first is that of the settings.
        /// An empty one means undefined.
        std::vector<std::string_view> states{std::string_view()};
        std::string_view last_definition;
        std::size_t define_count = 0;
        bool varies = false; ///< Whether two of its #define directives differ.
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
