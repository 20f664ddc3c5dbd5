// The fallback cache: a folder of files named by their key. There is no lock and no shared index, so any
// process can die at any moment.
#pragma once

#include "core/select/store.hpp"
#include "os/files.hpp"

#include <cstdint>

namespace clembed::detail {

/// The cache, for one search. Nothing is touched until find() is called.
class Cache final : public Store {
public:
    explicit Cache(const fs::path& directory) : directory_(directory) {}

    /// Creates the folder if need be, and marks the entry as recently used. Throws Error if there is none.
    Entries find(const Query& query, Reach reach) const override;

    /// Whether find() was called and found the folder fit for use.
    bool is_open() const { return open_; }

    /// Adds an entry, and removes the least recently used ones beyond CLEMBED_CACHE_MAX_MB. Throws Error.
    void store(const Query& query, const BlobInfo& blob, std::string_view binary) const;

private:
    void open() const;
    fs::path path_of(Digest key) const;
    void trim() const;

    const fs::path& directory_;
    mutable std::uint64_t limit_ = std::uint64_t{512} << 20;
    mutable bool open_ = false;
    mutable std::string bytes_; ///< Of the entry that was found.
};

} // namespace clembed::detail
