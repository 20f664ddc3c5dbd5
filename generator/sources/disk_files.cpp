#include "sources/disk_files.hpp"

#include "sources/encoding.hpp"
#include "sources/host_string.hpp"

#include <algorithm>
#include <new>

namespace clembed::generator {
namespace {

using detail::header_path;
using detail::is_file;

fs::path in_case_of_disk(const fs::path& folder, const fs::path& name) {
    std::error_code missing;
    if (!fs::exists(folder / name, missing))
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing))
            if (lower_case(entry.path().filename().u8string()) == lower_case(name.u8string()))
                return entry.path().filename();
    return name;
}

} // namespace

DiskFiles::DiskFiles(const Paths& include_directories, Paths roots)
    : search_(include_directories), roots_(std::move(roots)) {
    for (fs::path& root : roots_)
        root = fs::absolute(root).lexically_normal();
    // Inner roots come first. If the build folder lies in the source folder, its name must not get into
    // files' names.
    std::sort(roots_.begin(), roots_.end(), std::greater<>());
}

// Whether there is a file. If not, the build must watch the path, since a file there would be found instead.
bool DiskFiles::look_at(const fs::path& path) {
    const bool is_there = is_file(path);
    if (is_there)
        inputs_.add_file(detail::tidy_path(path));
    else
        inputs_.add_absent(path);
    return is_there;
}

FileId DiskFiles::open(const fs::path& path) {
    if (!look_at(path))
        refuse({fs::absolute(path).u8string(), " is missing, or is not a file"});
    return add(search_.start_at(path), path.filename());
}

std::optional<FileId> DiskFiles::open_forced(const std::string& header, const fs::path& source) {
    const std::string spelling = cat({"\"", header, "\""});
    std::optional<FoundFile> found = search(search_.start_at(source), spelling);
    for (auto root = roots_.begin(); !found && root != roots_.end(); ++root)
        if (const fs::path path = *root / header_path(spelling); look_at(path))
            found = search_.start_at(path);
    if (!found)
        return std::nullopt;
    // The text names no folder, so that it is the same in every checkout.
    const std::string name = cat({"\"", found->path.filename().u8string(), "\""});
    const FileId forced = add_text("<options>", cat({"#include ", name, "\n"}));
    add_found(forced, name, *found);
    return forced;
}

std::optional<detail::FoundFile> DiskFiles::search(const FoundFile& includer, const std::string& spelling) {
    for (FoundFile& place : search_.places(includer, spelling))
        if (look_at(place.path /= header_path(spelling)))
            return place;
    return std::nullopt;
}

fs::path DiskFiles::name_for(const FoundFile& file, const fs::path& included_as) {
    for (const fs::path& root : roots_)
        if (fs::path below = file.path.lexically_relative(root); !below.empty() && *below.begin() != "..")
            return below;
    return included_as.is_absolute() ? file.path.filename() : included_as.lexically_normal();
}

std::string DiskFiles::remedy(FileId includer, const std::string& spelling) {
    for (const FoundFile& place : search_.places(files()[includer].found, spelling)) {
        fs::path name;
        for (const fs::path& part : header_path(spelling))
            name /= in_case_of_disk(place.path / name, part);
        if (is_file(place.path / name))
            return cat({"write ", name.generic_u8string(),
                        ", as the file is named: letter case matters on this system"});
    }
    return SourceFiles::remedy(includer, spelling);
}

std::string DiskFiles::read(const FoundFile& file) {
    const fs::path& path = file.path;
    try {
        const std::string bytes = read_file(path);
        try {
            return normalise_source(bytes);
        } catch (const Error& error) {
            refuse({path.u8string(), " cannot be read as source: ", error.what()});
        }
    } catch (const std::bad_alloc&) {
        fail(CL_OUT_OF_HOST_MEMORY, {"memory ran out while ", path.u8string(), " was read, which has ",
                                     decimal(fs::file_size(path) >> 20), " MiB"});
    }
}

std::string DiskFiles::host_string_notes() const {
    std::string notes;
    for (const File& file : files())
        notes += host_string_note(file.text, file.found.path.u8string());
    return notes;
}

std::string DiskFiles::with_full_paths(std::string_view log) const {
    std::string mapped;
    while (!log.empty()) {
        std::string_view line = take_until(log, '\n');
        for (const File& file : files()) {
            if (!file.identity.empty() && starts_with(line, file.stored.name + ":")) {
                mapped += file.found.path.u8string();
                line.remove_prefix(file.stored.name.size());
                break;
            }
        }
        mapped += cat({line, "\n"});
    }
    return mapped;
}

} // namespace clembed::generator
