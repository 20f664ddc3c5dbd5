#include "sources/disk_files.hpp"

#include "sources/encoding.hpp"
#include "sources/host_string.hpp"

#include <algorithm>
#include <new>

namespace clembed::generator {
namespace {

// Removes "." and ".." from a path. In `link/../x.h`, ".." is the parent of the folder that the link leads
// to, so there the links are resolved too.
fs::path tidy_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    const fs::path normal = whole.lexically_normal();
    std::error_code missing;
    return normal == whole || fs::equivalent(normal, whole, missing) ? normal : fs::canonical(whole);
}

// Resolves links to folders, but not a link to the file itself. `#include "x.h"` searches beside that link,
// so it can find other headers than the original does.
fs::path identity_of(const fs::path& path) {
    return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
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

FileId DiskFiles::open(const fs::path& path) {
    if (!is_file(path))
        refuse({fs::absolute(path).u8string(), " is missing, or is not a file"});
    inputs_.add_file(tidy_path(path));
    return add(search_.start_at(path), path.filename());
}

std::optional<FileId> DiskFiles::open_forced(const std::string& header, const fs::path& source) {
    const std::string spelling = cat({"\"", header, "\""});
    std::optional<FoundFile> found = search_.find(search_.start_at(source), spelling, inputs_);
    for (auto root = roots_.begin(); !found && root != roots_.end(); ++root) {
        if (const fs::path path = *root / header_path(spelling); is_file(path))
            found = search_.start_at(path);
        else
            inputs_.add_absent(path);
    }
    if (!found)
        return std::nullopt;
    // The text names no folder, so that it is the same in every checkout.
    const std::string name = cat({"\"", found->path.filename().u8string(), "\""});
    const FileId forced = files_.size();
    File& file = files_.emplace_back();
    file.stored.name = unique_name({}, "<options>");
    file.text = cat({"#include ", name, "\n"});
    file.read = true;
    add_found(forced, name, *found);
    return forced;
}

std::string DiskFiles::unique_name(const fs::path& path, const fs::path& outside_name) {
    fs::path name = outside_name.is_absolute() ? path.filename() : outside_name.lexically_normal();
    for (const fs::path& root : roots_) {
        if (const fs::path below = path.lexically_relative(root); !below.empty() && *below.begin() != "..") {
            name = below;
            break;
        }
    }
    // If the name is taken, try `folder/name`, and then add a number: `folder/name~2`.
    std::string text = name.generic_u8string();
    if (names_.count(text) != 0 && !path.empty())
        text = (path.parent_path().filename() / path.filename()).generic_u8string();
    std::string unique = text;
    for (int copy = 2; !names_.insert(unique).second; ++copy)
        unique = cat({text, "~", decimal(copy)});
    return unique;
}

FileId DiskFiles::add(const FoundFile& found, const fs::path& outside_name) {
    const fs::path identity = identity_of(found.path);
    const std::size_t position = told_apart_.count(identity) != 0 ? found.next_directory : 0;
    const auto [known, is_new] = ids_.try_emplace({identity, position}, files_.size());
    if (!is_new) {
        File& file = files_[known->second];
        file.has_other_position |= file.found.next_directory != found.next_directory;
        return known->second;
    }
    File& file = files_.emplace_back();
    file.found = {tidy_path(found.path), found.next_directory};
    file.identity = identity;
    const auto [same, is_first] = originals_.try_emplace(file_key(found.path), known->second);
    if (!is_first)
        file.stored.original = same->second;
    const bool has_name = !is_first && files_[same->second].identity == identity;
    file.stored.name = has_name ? name(same->second) : unique_name(file.found.path, outside_name);
    return known->second;
}

// One path for a file, however it was reached. For hard links, that is the path of the first one that was
// seen.
fs::path DiskFiles::file_key(const fs::path& path) const {
    if (fs::hard_link_count(path) > 1)
        for (const auto& known : originals_)
            if (fs::equivalent(known.first, path))
                return known.first;
    return fs::canonical(path);
}

FileId DiskFiles::add_found(FileId includer, const std::string& spelling, const FoundFile& found) {
    File& from = files_[includer];
    const fs::path header = header_path(spelling);
    inputs_.add_file(tidy_path(found.path));
    const FileId file =
        add(found, found.is_beside ? fs::u8path(from.stored.name).parent_path() / header : header);
    from.stored.includes.push_back({spelling, file});
    if (found.is_beside)
        from.neighbours.push_back(file);
    return file;
}

std::optional<FileId> DiskFiles::find(FileId includer, const std::string& spelling) {
    File& from = files_[includer];
    for (const SourceTree::Include& include : from.stored.includes)
        if (include.spelling == spelling)
            return include.file;
    from.searches_on |= starts_with(spelling, "next");
    const std::optional<FoundFile> found = search_.find(from.found, spelling, inputs_);
    return found ? std::optional(add_found(includer, spelling, *found)) : std::nullopt;
}

std::string DiskFiles::remedy(FileId includer, const std::string& spelling) {
    if (const std::optional<fs::path> name = search_.other_case(files_[includer].found, spelling))
        return cat({"write ", name->generic_u8string(),
                    ", as the file is named: letter case matters on this system"});
    return SourceFiles::remedy(includer, spelling);
}

// The files that were found through two include directories, and that have an #include_next or include a
// neighbour that leads to one. A header found beside its includer goes on searching where the includer would.
std::set<fs::path> DiskFiles::confused_files() const {
    std::set<fs::path> sensitive;
    std::size_t known = 0;
    do {
        known = sensitive.size();
        for (const File& file : files_)
            if (file.searches_on ||
                std::any_of(file.neighbours.begin(), file.neighbours.end(),
                            [&](FileId other) { return sensitive.count(files_[other].identity) != 0; }))
                sensitive.insert(file.identity);
    } while (known != sensitive.size());
    std::set<fs::path> confused;
    for (const File& file : files_)
        if (file.has_other_position && sensitive.count(file.identity) != 0)
            confused.insert(file.identity);
    return confused;
}

bool DiskFiles::start_again_if_confused() {
    std::set<fs::path> confused = confused_files();
    if (confused.empty())
        return false;
    told_apart_.merge(confused);
    files_.clear();
    ids_.clear();
    originals_.clear();
    names_.clear();
    return true;
}

std::string_view DiskFiles::text(FileId file) {
    File& entry = files_[file];
    if (entry.read)
        return entry.text;
    const fs::path& path = entry.found.path;
    try {
        const std::string bytes = read_file(path);
        try {
            entry.text = normalise_source(bytes);
        } catch (const Error& error) {
            refuse({path.u8string(), " cannot be read as source: ", error.what()});
        }
    } catch (const std::bad_alloc&) {
        fail(CL_OUT_OF_HOST_MEMORY, {"memory ran out while ", path.u8string(), " was read, which has ",
                                     decimal(fs::file_size(path) >> 20), " MiB"});
    }
    entry.read = true;
    return entry.text;
}

std::vector<SourceTree::File> DiskFiles::stored_files() const {
    std::vector<SourceTree::File> stored;
    for (const File& file : files_)
        stored.emplace_back(file.stored).text = digest(file.text);
    return stored;
}

std::string DiskFiles::host_string_notes() const {
    std::string notes;
    for (const File& file : files_)
        notes += host_string_note(file.text, file.found.path.u8string());
    return notes;
}

std::string DiskFiles::with_full_paths(std::string_view log) const {
    std::string mapped;
    while (!log.empty()) {
        std::string_view line = take_until(log, '\n');
        for (const File& file : files_) {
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
