// The cache of programs that had to be compiled at run time.
#pragma once

#include "core/select/store.hpp"
#include "os/files.hpp"

#include <list>

namespace clembed::detail {

/// The cache, as one search uses it. Only store() and mark_used() change the folder.
class Cache final : public CacheReader {
public:
    explicit Cache(const fs::path& directory) : directory_(directory) {}

    std::optional<Entry> read(const Query& query) override;
    std::string name() const override { return directory_.u8string(); }

    /// Marks the entries that read() gave as recently used, so that they are removed last.
    void mark_used() const;

    /// Adds an entry, and removes the least recently used ones beyond CLEMBED_CACHE_MAX_MB. Throws Error.
    void store(const Query& query, const BlobInfo& blob, std::string_view binary) const;

private:
    const fs::path& directory_;
    /// The key and the bytes of each entry that read() gave. It is a list, since the bytes must not move.
    std::list<std::pair<Digest, std::string>> read_;
};

} // namespace clembed::detail
