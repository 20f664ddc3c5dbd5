#include "headers/header_search.hpp"

#include "core/text/source_files.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

Paths::const_iterator find_folder(const Paths& folders, const fs::path& folder) {
    return std::find_if(folders.begin(), folders.end(), [&](const fs::path& other) {
        std::error_code missing;
        return fs::equivalent(folder, other, missing);
    });
}

} // namespace

bool is_file(const fs::path& path) {
    std::error_code missing;
    return fs::is_regular_file(path, missing);
}

fs::path header_path(const std::string& spelling) {
    return fs::u8path(replace_all(header_name(spelling), "\\", "/"));
}

HeaderSearch::HeaderSearch(const Paths& directories) {
    for (const fs::path& directory : directories)
        if (find_folder(directories_, directory) == directories_.end())
            directories_.push_back(directory);
}

// In the raw API a source has no folder, so the driver finds its neighbours through -I. If the source lies in
// an include directory, their #include_next must therefore go on after that directory.
FoundFile HeaderSearch::start_at(const fs::path& path) const {
    const auto own = find_folder(directories_, fs::absolute(path).parent_path());
    return {path, own == directories_.end() ? 0 : static_cast<std::size_t>(own - directories_.begin()) + 1};
}

std::vector<FoundFile> HeaderSearch::places(const FoundFile& includer, const std::string& spelling) const {
    std::vector<FoundFile> folders;
    if ((starts_with(spelling, "\"") && !includer.is_in_memory) || header_path(spelling).is_absolute())
        folders.push_back({includer.path.parent_path(), includer.next_directory, true});
    for (std::size_t i = starts_with(spelling, "next") ? includer.next_directory : 0; i < directories_.size();
         ++i)
        folders.push_back({directories_[i], i + 1});
    return folders;
}

} // namespace clembed::detail
