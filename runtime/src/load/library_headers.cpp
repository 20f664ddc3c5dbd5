#include "load/library_headers.hpp"

#include "core/format/written_build.hpp"
#include "core/text/plain_text.hpp"

namespace clembed::detail {

LibraryHeaders::LibraryHeaders(std::string_view source) {
    files_.push_back(
        {{std::string(run_time_source), {}, {}}, nullptr, plain_text(source.substr(0, source.find('\0')))});
}

void LibraryHeaders::add(const Entries& sources, const Unit& library) {
    const std::size_t first = files_.size();
    for (SourceTree::File& file : read_tree(sources, library).files) {
        for (SourceTree::Include& include : file.includes)
            include.file += first;
        if (file.original)
            *file.original += first;
        files_.push_back({std::move(file), &sources, ""});
    }
}

// Whether two files have the same name and text, and their includes lead to copies too. `assumed` holds the
// pairs that are being compared, so that a cycle of includes ends.
bool LibraryHeaders::are_copies(FileId one, FileId other,
                                std::set<std::pair<FileId, FileId>>& assumed) const {
    const auto base_name = [](std::string_view name) { return name.substr(name.rfind('/') + 1); };
    const SourceTree::File& left = files_[one].stored;
    const SourceTree::File& right = files_[other].stored;
    if (left.text != right.text || base_name(left.name) != base_name(right.name))
        return false;
    if (one == other || !assumed.insert({one, other}).second)
        return true;
    for (const SourceTree::Include& mine : left.includes)
        for (const SourceTree::Include& theirs : right.includes)
            if (mine.spelling == theirs.spelling && !are_copies(mine.file, theirs.file, assumed))
                return false;
    return true;
}

// Two libraries that share a header each list it, and #pragma once must see one file.
FileId LibraryHeaders::first_copy_of(FileId file) const {
    for (FileId first = 1;; ++first)
        if (std::set<std::pair<FileId, FileId>> assumed; are_copies(first, file, assumed))
            return first;
}

std::optional<FileId> LibraryHeaders::find(FileId includer, const std::string& spelling) {
    for (const SourceTree::Include& include : files_[includer].stored.includes)
        if (include.spelling == spelling)
            return first_copy_of(include.file);
    if (includer != root)
        return std::nullopt;

    // The run-time text has no folder. It names a header as a library does, or by the end of its path.
    const std::string_view wanted = header_name(spelling);
    for (FileId file = 1; file < files_.size(); ++file)
        if (files_[file].stored.name == wanted)
            return first_copy_of(file);
    for (const File& file : files_)
        for (const SourceTree::Include& include : file.stored.includes)
            if (header_name(include.spelling) == wanted)
                return first_copy_of(include.file);
    for (FileId file = 1; file < files_.size(); ++file)
        if (ends_with(files_[file].stored.name, cat({"/", wanted})))
            return first_copy_of(file);
    return std::nullopt;
}

FileId LibraryHeaders::original(FileId file) {
    const std::optional<std::size_t> original = files_[file].stored.original;
    return original ? first_copy_of(*original) : file;
}

std::string_view LibraryHeaders::text(FileId file) {
    File& entry = files_[file];
    if (entry.text.empty() && entry.sources != nullptr)
        entry.text = read_entry(*entry.sources, EntryType::text, entry.stored.text);
    return entry.text;
}

} // namespace clembed::detail
