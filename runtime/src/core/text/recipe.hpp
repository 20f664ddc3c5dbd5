// A recipe says how to put a unit's flattened text together from ranges of its files. It is made at build
// time, so a load needs no lexer. docs/format.md has the bytes.
//
// A recipe is a list of *parts*, each a list of steps. Part 0 is the whole text. Each header or branch with
// an include guard is a part of its own, which the others *call*. follow_recipe() copies a part at each call,
// unless its guard is sure to be set there. That is decided at load time, since the load's definitions
// matter: with -DA_H, a.h is skipped, and so the headers that it includes must be copied again later.
#pragma once

#include "core/model/settings.hpp"
#include "core/text/source_files.hpp"

namespace clembed::core {

/// In a recipe, each step is followed by the numbers that its comment lists. A string is an index into the
/// recipe's table of strings.
enum class RecipeStep : std::uint8_t {
    copy,   ///< file, offset, size: copies that range.
    mark,   ///< file, line: writes a #line directive.
    lines,  ///< string: writes it, starting on a new line.
    insert, ///< string, string: writes the second if the driver gets -I folders, else the first.
    call,   ///< part: runs the part's steps, unless its guard is known to be set.
    open,   ///< string: starts a branch that some devices skip, with its condition or "".
    close   ///< Ends that branch. The guards that were set in it are no longer known to be set.
};

/// A flag of a part: it defines its guard before any #include, so a call from inside itself is left out.
inline constexpr unsigned guard_comes_first = 1;
/// A flag of a part: nothing else in the files defines its guard. So after a call the part has been read, now
/// or earlier, and the guards of the headers that it includes are set too. That does not follow if the
/// settings define the guard.
inline constexpr unsigned guard_implies_part_read = 2;
/// A flag of a part: its guard is tested by value, as in `#if !G`, and not with `#ifndef G`.
inline constexpr unsigned guard_has_value = 4;

struct FlattenLimits {
    std::size_t depth = 200; ///< Of nested includes.
    /// How often one file may be open at once. Deeper recursion is an #error in its branch.
    std::size_t self_inclusion = 8;
    std::size_t mebibytes = 256;     ///< The size of the flattened text.
    std::size_t inclusions = 200000; ///< How many copies of headers the text may hold.
};

/// The #define and #undef lines that go in front of a text. They leave out the definitions that are passed as
/// options: see goes_to_driver(). The text that follows needs a #line of its own.
std::string definitions_text(const Settings& settings);

/// The flattened text: definitions_text(), and then what the recipe gives. Throws Error if the recipe is
/// damaged or the text passes a limit.
std::string follow_recipe(std::string_view recipe, SourceFiles& files, const Settings& settings,
                          const FlattenLimits& limits = {});

/// Throws the Error for a text that has grown past `limits` at this file and line.
[[noreturn]] void fail_too_large(std::string_view name, std::size_t line, const FlattenLimits& limits);

} // namespace clembed::core
