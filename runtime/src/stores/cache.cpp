#include "stores/cache.hpp"

#include "core/format/older_data.hpp"
#include "core/support/fail.hpp"
#include "core/support/strings.hpp"
#include "core/vendors/vendors.hpp"

#include <chrono>
#include <map>

namespace clembed {
namespace detail {
namespace {

constexpr std::string_view extension = ".clcache";
constexpr std::size_t key_digits = 32;

enum class Owner { entry, unfinished_entry, someone_else };

Owner owner_of(std::string_view name) {
    constexpr std::string_view hex = "0123456789abcdef";
    if (name.find_first_not_of(hex) != key_digits)
        return Owner::someone_else;
    name.remove_prefix(key_digits);
    if (name == extension)
        return Owner::entry;
    const std::string unfinished = cat({extension, temporary_infix});
    return starts_with(name, unfinished) && name.find_first_not_of(hex, unfinished.size()) == name.npos
               ? Owner::unfinished_entry
               : Owner::someone_else;
}

// Whether the folder has so many files that asking for each one's size and time would take as long as a
// compile.
bool is_crowded(const fs::path& directory) {
    constexpr std::size_t many = 128;
    return names_in(directory, many).size() == many;
}

std::uint64_t size_limit() {
    const std::string limit = environment("CLEMBED_CACHE_MAX_MB");
    const std::optional<std::uint32_t> mebibytes = limit.empty() ? 512 : whole_number(limit);
    if (!mebibytes)
        fail(CL_INVALID_VALUE, {"not used: CLEMBED_CACHE_MAX_MB is \"", limit, "\", not a number"});
    return std::uint64_t{*mebibytes} << 20;
}

void require_private(const fs::path& path) {
    if (!is_private(path))
        fail(CL_INVALID_VALUE, {"not trusted: other users can write to ", path.u8string()});
}

void touch(const fs::path& path) {
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

Digest file_key(const Query& query) {
    return cache_key(query.exact_key, query.device, lasting_name(query.device));
}

} // namespace

fs::path Cache::path_of(Digest key) const {
    return directory_ / cat({to_string(key), extension});
}

std::optional<Entry> Cache::read(const Query& query) {
    size_limit(); // A bad value is reported on a hit too.
    for (const Digest key : {file_key(query), older_cache_key(query.exact_key, query.device)}) {
        const fs::path path = path_of(key);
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
        touch(path_of(entry.first));
}

void Cache::store(const Query& query, const BlobInfo& blob, std::string_view binary) const {
    const std::uint64_t limit = size_limit();
    create_private_directories(directory_);
    require_private(directory_);
    const Digest key = file_key(query);
    const std::string bytes = write_container({plain_entry(EntryType::blob, key, encode(blob), binary)});
    if (bytes.size() > limit)
        fail(CL_INVALID_VALUE, {"it is larger than CLEMBED_CACHE_MAX_MB allows"});
    write_file(path_of(key), bytes, Access::owner);
    // The file system's own time stamps are too coarse to order entries against those of mark_used().
    touch(path_of(key));

    // Trimming a crowded folder is slow, so only some stores do it: on average one for each 32nd of the limit
    // that is written. The key serves as the random number.
    const bool due = key.low % (limit / 32 + 1) < bytes.size();
    if (due || !is_crowded(directory_))
        trim(limit);
}

// Other processes add and remove files meanwhile, so no error here is worth reporting.
void Cache::trim(std::uint64_t limit) const {
    const auto abandoned_before = fs::file_time_type::clock::now() - std::chrono::hours(1);
    const Strings names = names_in(directory_);
    std::multimap<fs::file_time_type, std::pair<const std::string*, std::uint64_t>> entries;
    std::uint64_t total = 0;
    std::error_code error;
    for (const std::string& name : names) {
        const Owner owner = owner_of(name);
        if (owner == Owner::someone_else)
            continue;
        const fs::path path = directory_ / name;
        const fs::file_time_type used = fs::last_write_time(path, error);
        const std::uint64_t size = fs::file_size(path, error);
        if (error)
            continue;
        if (owner == Owner::entry) {
            entries.insert({used, {&name, size}});
            total += size;
        } else if (used < abandoned_before) {
            fs::remove(path, error);
        }
    }
    for (auto oldest = entries.begin(); total > limit; ++oldest) {
        const auto [name, size] = oldest->second;
        fs::remove(directory_ / *name, error);
        total -= size;
    }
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
