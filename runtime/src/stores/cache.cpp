#include "stores/cache.hpp"

#include "core/format/older_data.hpp"
#include "core/support/fail.hpp"
#include "core/support/strings.hpp"
#include "core/vendors/vendors.hpp"
#include "stores/cache_folder.hpp"

namespace clembed {
namespace detail {
namespace {

void require_private(const fs::path& path) {
    if (!is_private(path))
        fail(CL_INVALID_VALUE, {"not trusted: other users can write to ", path.u8string()});
}

Digest file_key(const Query& query) {
    return cache_key(query.exact_key, query.device, lasting_name(query.device));
}

} // namespace

std::optional<Entry> Cache::read(const Query& query) {
    cache_size_limit(); // A bad value is reported on a hit too.
    for (const Digest key : {file_key(query), older_cache_key(query.exact_key, query.device)}) {
        const fs::path path = cache_file(directory_, key);
        if (std::error_code missing; !fs::is_regular_file(path, missing))
            continue;
        require_private(directory_);
        require_private(path);
        const Entries blobs =
            blobs_with_key(read_container(read_.emplace_back(key, read_file(path)).second), key);
        if (blobs.empty())
            fail_damaged("it belongs to another program");
        return blobs.front();
    }
    return std::nullopt;
}

void Cache::mark_used() const {
    for (const auto& entry : read_)
        mark_as_used(cache_file(directory_, entry.first));
}

void Cache::store(const Query& query, const BlobInfo& blob, std::string_view binary) const {
    create_private_directories(directory_);
    require_private(directory_);
    const Digest key = file_key(query);
    const std::string bytes = write_container({plain_entry(EntryType::blob, key, encode(blob), binary)});
    add_to_cache(directory_, key, bytes, Access::owner);
}

} // namespace detail

std::filesystem::path user_cache_directory(std::string_view application) {
    namespace fs = std::filesystem;
    const auto variable = [](const char* name) { return fs::u8path(detail::environment(name)); };
#if defined(_WIN32)
    const fs::path base = variable("LOCALAPPDATA");
#elif defined(__APPLE__)
    const fs::path base = variable("HOME") / "Library/Caches";
#else
    const fs::path xdg = variable("XDG_CACHE_HOME");
    const fs::path base = xdg.is_absolute() ? xdg : variable("HOME") / ".cache";
#endif
    return base.is_absolute() ? base / fs::u8path(application) / "clembed" : fs::path();
}

} // namespace clembed
