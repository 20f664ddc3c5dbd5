// Picks one program's entries from those of many. A search of Entries is linear, so a step that handles
// thousands of recorded texts gives each only its own.
#pragma once

#include "core/format/entries.hpp"
#include "system/base.hpp"

#include <map>

namespace clembed::generator {

class EntryIndex {
public:
    /// The entries must outlive the index, and stay as they are.
    explicit EntryIndex(const Entries& entries);

    /// The entries of any type that have one of the keys, in their order.
    Entries with_keys(const std::vector<Digest>& keys) const;

    /// The trees, texts and recipes of the program's units.
    Entries sources_of(const ProgramInfo& program) const;

private:
    const Entries& entries_;
    std::multimap<Digest, std::size_t> places_;
};

} // namespace clembed::generator
