// The fallback cache: a folder of files named by their key. There is no lock and no shared index, so any
// process can die at any moment.
#pragma once

#include "core/support/digest.hpp"
#include "os/files.hpp"

#include <cstdint>

namespace clembed::detail {

/// Every member throws Error with the reason that it could not help.
class Cache {
public:
    /// Creates the folder if need be. The size limit comes from CLEMBED_CACHE_MAX_MB.
    explicit Cache(fs::path directory);

    /// Also marks the entry as recently used.
    std::string read(Digest key) const;

    /// Then removes the least recently used entries that exceed the limit; in a large folder, only now and
    /// then.
    void write(Digest key, std::string_view bytes) const;

private:
    fs::path path_of(Digest key) const;
    void trim() const;

    fs::path directory_;
    std::uint64_t limit_ = std::uint64_t{512} << 20;
};

} // namespace clembed::detail
