#include "headers/file_tree.hpp"

#include <clembed/clembed.hpp>

#include <algorithm>

namespace clembed::detail {

fs::path tidy_path(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    const fs::path normal = whole.lexically_normal();
    std::error_code missing;
    return normal == whole || fs::equivalent(normal, whole, missing) ? normal : fs::canonical(whole);
}

FlatTree FileTree::flatten_from(FunctionRef<std::vector<FileId>()> open_roots, const Settings& settings) {
    FlatTree result;
    do {
        result.tree.roots = open_roots();
        try {
            result.flat = flatten(*this, result.tree.roots, settings);
        } catch (const Error&) {
            if (confused_files().empty())
                throw;
        }
    } while (start_again_if_confused());
    for (const File& file : files_)
        result.tree.files.emplace_back(file.stored).text = digest(file.text);
    return result;
}

// If the name is taken, this tries `folder/name`, and then adds a number: `folder/name~2`.
std::string FileTree::unique_name(const fs::path& path, const fs::path& name) {
    std::string text = name.generic_u8string();
    if (names_.count(text) != 0 && !path.empty())
        text = (path.parent_path().filename() / path.filename()).generic_u8string();
    std::string unique = text;
    for (int copy = 2; !names_.insert(unique).second; ++copy)
        unique = cat({text, "~", decimal(copy)});
    return unique;
}

// Resolves links to folders, but not a link to the file itself. `#include "x.h"` searches beside that link,
// so it can find other headers than the original does.
fs::path FileTree::identity_of(const FoundFile& file) {
    if (file.is_in_memory)
        return file.path;
    const fs::path folder = fs::absolute(file.path).parent_path();
    fs::path& real_folder = real_folders_[folder];
    if (real_folder.empty())
        real_folder = fs::canonical(folder);
    return real_folder / file.path.filename();
}

FileId FileTree::add(const FoundFile& found, const fs::path& included_as) {
    const fs::path identity = identity_of(found);
    const std::size_t position = told_apart_.count(identity) != 0 ? found.next_directory : 0;
    const auto [known, is_new] = ids_.try_emplace({identity, position}, files_.size());
    if (!is_new) {
        File& file = files_[known->second];
        file.has_other_position |= file.found.next_directory != found.next_directory;
        return known->second;
    }
    File& file = files_.emplace_back();
    file.found = found;
    if (!found.is_in_memory)
        file.found.path = tidy_path(found.path);
    file.identity = identity;
    const auto [same, is_first] = originals_.try_emplace(file_key(file), known->second);
    if (!is_first)
        file.stored.original = same->second;
    const bool has_name = !is_first && files_[same->second].identity == identity;
    file.stored.name =
        has_name ? name(same->second) : unique_name(file.found.path, name_for(file.found, included_as));
    return known->second;
}

FileId FileTree::add_text(const std::string& name, std::string text) {
    File& file = files_.emplace_back();
    file.stored.name = unique_name({}, name);
    file.found.is_in_memory = true;
    file.text = std::move(text);
    file.read = true;
    return files_.size() - 1;
}

// One path for a file, however it was reached. For hard links, that is the path of the first one that was
// seen.
fs::path FileTree::file_key(const File& file) const {
    const fs::path& path = file.identity;
    if (file.found.is_in_memory)
        return path;
    if (fs::hard_link_count(path) > 1)
        for (const auto& known : originals_)
            if (known.first.is_absolute() && fs::equivalent(known.first, path))
                return known.first;
    return canonical_file(path);
}

FileId FileTree::add_found(FileId includer, const std::string& spelling, const FoundFile& found) {
    File& from = files_[includer];
    const fs::path header = header_path(spelling);
    const FileId file =
        add(found, found.is_beside ? fs::u8path(from.stored.name).parent_path() / header : header);
    from.stored.includes.push_back({spelling, file});
    if (found.is_beside)
        from.neighbours.push_back(file);
    return file;
}

std::optional<FileId> FileTree::find(FileId includer, const std::string& spelling) {
    File& from = files_[includer];
    for (const SourceTree::Include& include : from.stored.includes)
        if (include.spelling == spelling)
            return include.file;
    from.searches_on |= starts_with(spelling, "next");
    const std::optional<FoundFile> found = search(from.found, spelling);
    return found ? std::optional(add_found(includer, spelling, *found)) : std::nullopt;
}

// The files that were found through two include directories, and that have an #include_next or include a
// neighbour that leads to one. A header found beside its includer goes on searching where the includer would.
std::set<fs::path> FileTree::confused_files() const {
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

// A header gets one id, through whichever include directory it was found. But #include_next goes on after
// that directory, so a header that uses it needs an id for each. If one lacks those, this forgets every file.
bool FileTree::start_again_if_confused() {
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

std::string_view FileTree::text(FileId file) {
    File& entry = files_[file];
    if (!entry.read)
        entry.text = read(entry.found);
    entry.read = true;
    return entry.text;
}

} // namespace clembed::detail
