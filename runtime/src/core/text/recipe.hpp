// A recipe says how to put a unit's flattened text together from ranges of its files. It is made at build
// time, so a load needs no lexer. docs/format.md has the bytes.
//
// One decision is left to the load: which repeats of a guarded header can be left out. That depends on the
// settings, since a definition can switch a header off. So each guarded stretch is a part of its own, which
// the others call.
#pragma once

#include "core/model/settings.hpp"
#include "core/text/source_files.hpp"

namespace clembed::core {

/// Each is followed by the numbers that its comment names. A string is given by its place in the recipe.
enum class RecipeStep : std::uint8_t {
    copy,   ///< file, offset, size
    mark,   ///< file, line: a #line directive.
    lines,  ///< string: it starts on a line of its own.
    insert, ///< string, string: the second if the driver has folders to search, else the first.
    call,   ///< part: its steps, unless its guard is known to be set.
    open,   ///< string: the start of a branch. Equal strings, unless empty, are equal conditions.
    close   ///< The end of that branch. What was learned in it is forgotten.
};

/// A flag of a part: it sets its guard before it calls any part.
inline constexpr unsigned guard_comes_first = 1;
/// Only a setting can set its guard without it. Where none does, a set guard shows that the part was read.
inline constexpr unsigned guard_proves_reading = 2;
/// It tests the value of its guard, and not whether that is defined.
inline constexpr unsigned guard_has_value = 4;

struct FlattenLimits {
    std::size_t depth = 200;
    /// How often one file may be open at once. Deeper recursion is an #error in its branch.
    std::size_t self_inclusion = 8;
    std::size_t mebibytes = 256;
    std::size_t inclusions = 200000;
};

/// The lines that put the definitions in front of a text, other than those of goes_to_driver(). The text that
/// follows needs a #line mark.
std::string definitions_text(const Settings& settings);

/// The definitions, and then the recipe's text. Throws Error if the recipe is damaged or a limit is passed.
std::string follow_recipe(std::string_view recipe, SourceTexts& files, const Settings& settings,
                          const FlattenLimits& limits = {});

/// Throws the Error for a text that has passed `limits` at this place.
[[noreturn]] void fail_too_large(std::string_view name, std::size_t line, const FlattenLimits& limits);

} // namespace clembed::core
