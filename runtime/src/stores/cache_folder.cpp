#include "stores/cache_folder.hpp"

#include "core/support/fail.hpp"

#include <chrono>
#include <map>

namespace clembed::detail {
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

// Other processes add and remove files meanwhile, so no error here is worth reporting.
void trim_cache(const fs::path& folder, std::uint64_t limit) {
    const auto abandoned_before = fs::file_time_type::clock::now() - std::chrono::hours(1);
    const Strings names = names_in(folder);
    std::multimap<fs::file_time_type, std::pair<const std::string*, std::uint64_t>> entries;
    std::uint64_t total = 0;
    std::error_code error;
    for (const std::string& name : names) {
        const Owner owner = owner_of(name);
        if (owner == Owner::someone_else)
            continue;
        const fs::path path = folder / name;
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
        fs::remove(folder / *name, error);
        total -= size;
    }
}

} // namespace

fs::path cache_file(const fs::path& folder, Digest key) {
    return folder / cat({to_string(key), extension});
}

std::uint64_t cache_size_limit() {
    const std::string limit = environment("CLEMBED_CACHE_MAX_MB");
    const std::optional<std::uint32_t> mebibytes = limit.empty() ? 512 : whole_number(limit);
    if (!mebibytes)
        fail(CL_INVALID_VALUE, {"not used: CLEMBED_CACHE_MAX_MB is \"", limit, "\", not a number"});
    return std::uint64_t{*mebibytes} << 20;
}

void mark_as_used(const fs::path& file) {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

void add_to_cache(const fs::path& folder, Digest key, std::string_view bytes, Access access) {
    const std::uint64_t limit = cache_size_limit();
    if (bytes.size() > limit)
        fail(CL_INVALID_VALUE, {"it is larger than CLEMBED_CACHE_MAX_MB allows"});
    write_file(cache_file(folder, key), bytes, access);
    // The file system's own time stamps are too coarse to order entries against those of reads.
    mark_as_used(cache_file(folder, key));

    // Trimming a crowded folder is slow, so only some stores do it: on average one for each 32nd of the limit
    // that is written. The key serves as the random number.
    const bool due = key.low % (limit / 32 + 1) < bytes.size();
    if (due || !is_crowded(folder))
        trim_cache(folder, limit);
}

} // namespace clembed::detail
