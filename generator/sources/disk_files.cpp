#include "sources/disk_files.hpp"

#include "core/text/directives.hpp"
#include "sources/encoding.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

bool is_file(const fs::path& path) {
    std::error_code missing;
    return fs::is_regular_file(path, missing);
}

// After a link to a folder, ".." does not lead where the letters say.
fs::path tidy_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    const fs::path normal = whole.lexically_normal();
    std::error_code missing;
    return normal == whole || fs::equivalent(normal, whole, missing) ? normal : fs::canonical(whole);
}

// A link in another folder finds its includes there, so it is a file of its own, unless #pragma once joins
// them.
fs::path identity_of(const fs::path& path) {
    fs::path target = fs::canonical(path);
    if (!fs::is_symlink(path) || scan_directives(read_file(path)).has_once)
        return target;
    return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
}

} // namespace

DiskFiles::DiskFiles(Paths include_directories, Paths roots)
    : include_directories_(std::move(include_directories)), roots_(std::move(roots)) {
    for (fs::path& root : roots_)
        root = fs::absolute(root).lexically_normal();
    // A build folder may lie inside the source folder, and its name must not show.
    std::sort(roots_.begin(), roots_.end(), std::greater<>());
}

FileId DiskFiles::open(const fs::path& path) {
    if (!is_file(path))
        refuse({fs::absolute(path).u8string(), " is missing, or is not a file"});
    return add(path, path.filename(), 0);
}

std::string DiskFiles::unique_name(const fs::path& path, const fs::path& outside_name) {
    fs::path name = outside_name.is_absolute() ? path.filename() : outside_name.lexically_normal();
    for (const fs::path& root : roots_) {
        if (const fs::path below = path.lexically_relative(root); !below.empty() && *below.begin() != "..") {
            name = below;
            break;
        }
    }
    // Told apart by the folder where that will do, else by a number.
    std::string text = to_utf8(name.generic_u8string());
    if (names_.count(text) != 0)
        text = to_utf8((path.parent_path().filename() / path.filename()).generic_u8string());
    std::string unique = text;
    for (int copy = 2; !names_.insert(unique).second; ++copy)
        unique = cat({text, "~", decimal(copy)});
    return unique;
}

FileId DiskFiles::add(const fs::path& path, const fs::path& outside_name, std::size_t next_directory) {
    const auto [known, is_new] = ids_.try_emplace(identity_of(path), files_.size());
    if (is_new) {
        File& file = files_.emplace_back();
        file.path = tidy_path(path);
        file.stored.name = unique_name(file.path, outside_name);
        file.next_directory = next_directory;
    }
    return known->second;
}

std::optional<FileId> DiskFiles::search(FileId includer, const std::string& spelling) {
    const File& from = files_[includer];
    const fs::path header = fs::u8path(replace_all(header_name(spelling), "\\", "/"));
    if (const fs::path beside = from.path.parent_path() / header;
        (starts_with(spelling, "\"") || header.is_absolute()) && is_file(beside))
        return add(beside, fs::u8path(from.stored.name).parent_path() / header, from.next_directory);
    for (std::size_t i = starts_with(spelling, "next") ? from.next_directory : 0;
         i < include_directories_.size(); ++i)
        if (is_file(include_directories_[i] / header))
            return add(include_directories_[i] / header, header, i + 1);
    return std::nullopt;
}

std::optional<FileId> DiskFiles::find(FileId includer, const std::string& spelling) {
    std::vector<SourceTree::Include>& includes = files_[includer].stored.includes;
    for (const SourceTree::Include& include : includes)
        if (include.spelling == spelling)
            return include.file;
    const std::optional<FileId> file = search(includer, spelling);
    if (file)
        includes.push_back({spelling, *file});
    return file;
}

std::string_view DiskFiles::text(FileId file) {
    File& entry = files_[file];
    if (!entry.read) {
        const std::string bytes = read_file(entry.path);
        try {
            entry.text = normalise_source(bytes);
        } catch (const Error& error) {
            refuse({entry.path.u8string(), " cannot be read as source: ", error.what()});
        }
        entry.read = true;
    }
    return entry.text;
}

std::vector<SourceTree::File> DiskFiles::stored_files() const {
    std::vector<SourceTree::File> stored;
    for (const File& file : files_)
        stored.emplace_back(file.stored).text = digest(file.text);
    return stored;
}

Paths DiskFiles::paths() const {
    Paths all;
    for (const File& file : files_)
        all.push_back(file.path);
    return all;
}

std::string DiskFiles::with_full_paths(std::string_view log) const {
    std::string mapped;
    while (!log.empty()) {
        std::string_view line = take_until(log, '\n');
        for (const File& file : files_) {
            if (starts_with(line, file.stored.name + ":")) {
                mapped += file.path.u8string();
                line.remove_prefix(file.stored.name.size());
                break;
            }
        }
        mapped += cat({line, "\n"});
    }
    return mapped;
}

} // namespace clembed::generator
