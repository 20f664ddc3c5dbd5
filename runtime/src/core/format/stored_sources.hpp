// A unit's files as a container holds them.
#pragma once

#include "core/format/entries.hpp"
#include "core/text/flatten.hpp"
#include "core/text/vocabulary.hpp"

namespace clembed::core {

/// The payload of an entry that must be there. Throws Error.
std::string read_entry(const Entries& entries, EntryType type, Digest key);

SourceTree read_tree(const Entries& entries, const Unit& unit);

Vocabulary read_vocabulary(const Entries& entries, const Unit& unit);

/// The unit's flattened text and options under these settings. Blobs and the fallback both come from here.
Compilation assemble(const Entries& entries, const Unit& unit, const Settings& effective);

} // namespace clembed::core
