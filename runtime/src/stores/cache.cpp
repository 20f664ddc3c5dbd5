#include "stores/cache.hpp"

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

// Whether the folder has so many files that examining each would rival a compile.
bool is_crowded(const fs::path& directory) {
    constexpr std::size_t many = 128;
    return names_in(directory, many).size() == many;
}

Digest file_key(const Query& query, const std::string& device_name) {
    Writer device;
    for (const IdentityField& field : identity_fields)
        device.string(field.member == &Identity::name ? device_name : query.device.*field.member);
    return digest(Writer().digest(query.exact_key).string(device.bytes()).bytes());
}

} // namespace

void Cache::open() const {
    if (const std::string limit = environment("CLEMBED_CACHE_MAX_MB"); !limit.empty()) {
        const std::optional<std::uint32_t> mebibytes = whole_number(limit);
        if (!mebibytes)
            fail(CL_INVALID_VALUE, {"not used: CLEMBED_CACHE_MAX_MB is \"", limit, "\", not a number"});
        limit_ = std::uint64_t{*mebibytes} << 20;
    }
    create_private_directories(directory_);
    if (!is_private(directory_))
        fail(CL_INVALID_VALUE, {"not trusted: other users can write to ", directory_.u8string()});
    open_ = true;
}

fs::path Cache::path_of(Digest key) const {
    return directory_ / cat({to_string(key), extension});
}

Entries Cache::find(const Query& query, Reach /*reach*/) const {
    open();
    std::error_code ignored;
    Digest key = file_key(query, lasting_name(query.device));
    // Release 0.1 keyed its entries by the device's whole name.
    if (!fs::exists(path_of(key), ignored))
        key = file_key(query, query.device.name);
    const fs::path path = path_of(key);
    if (!fs::is_regular_file(path, ignored))
        fail(CL_INVALID_BINARY, {"no entry in ", directory_.u8string()});
    if (!is_private(path))
        fail(CL_INVALID_BINARY, {"not trusted: other users can write to ", path.u8string()});
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);

    bytes_ = read_file(path);
    Entries blobs = blobs_with_key(read_container(bytes_), key);
    if (blobs.empty())
        fail_damaged("it belongs to another program");
    return blobs;
}

void Cache::store(const Query& query, const BlobInfo& blob, std::string_view binary) const {
    const Digest key = file_key(query, lasting_name(query.device));
    const std::string bytes = write_container({plain_entry(EntryType::blob, key, encode(blob), binary)});
    if (bytes.size() > limit_)
        fail(CL_INVALID_VALUE, {"it is larger than CLEMBED_CACHE_MAX_MB allows"});
    const fs::path path = path_of(key);
    write_file(path, bytes, Access::owner);
    // The file system's own stamp is coarser than the clock that find() uses.
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);

    // Trimming a crowded folder is slow, so it is done by chance, with the key as the dice: on average once
    // each time that a 32nd of the limit has been written.
    const bool due = key.low % (limit_ / 32 + 1) < bytes.size();
    if (due || !is_crowded(directory_))
        trim();
}

// Other processes add and remove files meanwhile, so no error here is worth reporting.
void Cache::trim() const {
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
    for (auto oldest = entries.begin(); total > limit_; ++oldest) {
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
