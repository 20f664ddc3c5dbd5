// What a plan is asked for, and where it looks. runtime/src/stores has the bundle, the pack file and the
// cache.
#pragma once

#include "core/format/entries.hpp"
#include "core/model/reason.hpp"
#include "core/text/vocabulary.hpp"

#include <functional>
#include <optional>

namespace clembed::core {

/// Gives nothing if the unit's text is not at hand, as in a captured pack.
using VocabularyOf = std::function<std::optional<Vocabulary>(const Unit&)>;

/// One text, under one set of settings, on one device.
struct Query {
    const Identity& device;
    Digest key;        ///< The key of this text's blobs, whatever their settings and devices.
    Settings settings; ///< The effective ones.
    Digest exact_key;  ///< Covers the settings too. The cache goes by this one.

    /// The units that go into a blob: the text's own, and then the libraries that are linked to it.
    std::vector<const Unit*> units;
    /// Called only if a blob's definitions differ from the query's.
    VocabularyOf vocabulary;
    /// EntryType::object asks whether a link that has this input has a blob.
    EntryType type = EntryType::blob;
};

Digest exact_key(Digest key, const Settings& settings);

/// Asks for a program, or for one unit of a library. Throws Error if the run-time settings cannot apply.
Query query_for(const ProgramInfo& program, std::size_t unit, const Identity& device,
                const Settings& run_time, VocabularyOf vocabulary);

/// Nothing if the blob, which has the query's key, was compiled with settings that give the same program.
/// That includes the settings of its libraries.
Mismatch settings_mismatch(const BlobInfo& blob, const Query& query);

/// Blobs that came with the application.
class Store {
public:
    /// With `likely`, a store may skip the blobs whose Entry::device_hint names another device.
    enum class Reach { likely, all };

    /// The blobs under the query's key. They stay valid until the store is destroyed. Throws Error.
    virtual Entries find(const Query& query, Reach reach) const = 0;

    /// The outlines of its recorded texts. Throws Error.
    virtual Entries outlines() const { return {}; }

protected:
    ~Store() = default;
};

/// Blobs that earlier loads have compiled.
class CacheReader {
public:
    /// The entry for the query's exact key and device, or nothing on a miss. It stays valid until the reader
    /// is destroyed. Throws Error if the entry is damaged, or the cache cannot be trusted.
    virtual std::optional<Entry> read(const Query& query) = 0;
    /// For messages.
    virtual std::string name() const = 0;

protected:
    ~CacheReader() = default;
};

/// The blobs among `entries` that have this key.
Entries blobs_with_key(const Entries& entries, Digest key, EntryType type = EntryType::blob);

Entries entries_of_type(const Entries& entries, EntryType type);

} // namespace clembed::core
