// The entries that hold a unit's sources, as the generator reads and copies them.
#pragma once

#include "core/format/stored_sources.hpp"
#include "packs/container_builder.hpp"

#include <optional>

namespace clembed::generator {

/// The size of the files of all the program's units; nothing unless all are there.
std::optional<std::uint64_t> source_size(const Entries& entries, const ProgramInfo& program);

/// The text and options that a load would compile under these settings.
Compilation compilation_of(const Entries& entries, const Unit& unit, const Settings& effective);

/// The unit's words: from its texts, or under NO_SOURCE from their stored vocabularies.
Vocabulary words_of(const Entries& entries, const Unit& unit);

/// Copies all that is needed to compile the unit.
void copy_unit(const Entries& from, const Unit& unit, ContainerBuilder& to);

/// Copies what an executable carries of the unit.
void ship_unit(const Entries& from, const Unit& unit, ContainerBuilder& to);

/// Puts the recipes of ship_unit() into one entry. Those of a target are much alike, so they compress far
/// better together.
ContainerBuilder with_recipes_merged(const Entries& entries, Codec codec);

} // namespace clembed::generator
