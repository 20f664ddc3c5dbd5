// A unit's files as a container holds them.
#pragma once

#include "core/format/entries.hpp"
#include "core/text/source_files.hpp"
#include "core/text/vocabulary.hpp"

namespace clembed::core {

/// The payload of an entry that must be there. Throws Error.
std::string read_entry(const Entries& entries, EntryType type, Digest key);

SourceTree read_tree(const Entries& entries, const Unit& unit);

Vocabulary read_vocabulary(const Entries& entries, const Unit& unit);

/// Empty if the entries hold none for the unit.
std::string read_recipe(const Entries& entries, const Unit& unit);

/// The unit's flattened text and options under these settings. Blobs and the fallback both come from here.
/// Throws Error if the entries hold no recipe for it.
Compilation assemble(const Entries& entries, const Unit& unit, const Settings& effective);

/// The files of a tree. Each is unpacked when it is first asked for.
class StoredFiles final : public SourceFiles {
public:
    StoredFiles(const Entries& entries, const Unit& unit);

    const std::vector<FileId>& roots() const { return tree_.roots; }

    std::optional<FileId> find(FileId includer, const std::string& spelling) override;
    FileId original(FileId file) override { return stored(file).original.value_or(file); }
    std::string_view text(FileId file) override;
    std::string name(FileId file) override { return stored(file).name; }

private:
    const SourceTree::File& stored(FileId file) const;

    const Entries& entries_;
    SourceTree tree_;
    Strings texts_;
};

} // namespace clembed::core
