// A folder of files that are named by their key, for the run-time cache and the build cache. There is no lock
// and no shared index, so any process can die at any moment.
#pragma once

#include "core/support/digest.hpp"
#include "os/files.hpp"

namespace clembed::detail {

fs::path cache_file(const fs::path& folder, Digest key);

/// CLEMBED_CACHE_MAX_MB, in bytes. Throws Error if it is no number.
std::uint64_t cache_size_limit();

/// Marks a file as recently used, so that it is removed last.
void mark_as_used(const fs::path& file);

/// Adds a file to a folder that exists, and removes the least recently used ones beyond the limit. Throws
/// Error.
void add_to_cache(const fs::path& folder, Digest key, std::string_view bytes, Access access);

} // namespace clembed::detail
