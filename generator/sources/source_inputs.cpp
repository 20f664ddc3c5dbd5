#include "sources/source_inputs.hpp"

#include "system/outputs.hpp"

namespace clembed::generator {
namespace {

bool holds_working_directory(const fs::path& path) {
    std::error_code dangling;
    const fs::path below = fs::current_path().lexically_relative(fs::canonical(path, dangling));
    return !below.empty() && *below.begin() != "..";
}

} // namespace

void SourceInputs::add_file(const fs::path& path) {
    files_.insert(path);
    add_folders_of_links(path);
}

// A build tool cannot watch a missing file. But creating it changes the time of the nearest folder that
// exists.
void SourceInputs::add_absent(const fs::path& path) {
    fs::path folder = fs::absolute(path).parent_path();
    std::error_code missing;
    while (!fs::is_directory(folder, missing) && folder.has_relative_path())
        folder = folder.parent_path();
    if (fs::is_directory(folder, missing))
        folders_.insert(fs::canonical(folder));
    add_folders_of_links(fs::absolute(path));
}

void SourceInputs::add_folders_of_links(const fs::path& path) {
    std::error_code missing;
    for (fs::path part = path; part.has_relative_path() && examined_.insert(part).second;
         part = part.parent_path()) {
        // Skip a link that leads to the project's own folder, such as ~/project. The folder of that link
        // changes often.
        if (!fs::is_symlink(part, missing) || holds_working_directory(part))
            continue;
        const fs::path folder = fs::canonical(part.parent_path());
        folders_.insert(folder);
        const fs::path target = folder / fs::read_symlink(part);
        if (fs::exists(target, missing))
            add_folders_of_links(target);
        else
            add_absent(target);
    }
}

std::vector<fs::path> SourceInputs::paths() const {
    std::vector<fs::path> paths(files_.begin(), files_.end());
    paths.insert(paths.end(), folders_.begin(), folders_.end());
    return paths;
}

std::string SourceInputs::state() const {
    std::string state;
    std::error_code gone;
    for (const fs::path& file : files_)
        state += cat({file.u8string(), " is ", file_state(fs::canonical(file, gone)), "\n"});
    return state;
}

} // namespace clembed::generator
