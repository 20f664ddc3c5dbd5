#include "case.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace differential {
namespace {

// The macro that a definition or a -D option defines.
std::string defined_name(const std::string& setting) {
    const std::size_t start = setting.rfind("-D", 0) == 0 ? setting.find_first_not_of(' ', 2) : 0;
    return setting.substr(start, setting.find_first_of("=(", start) - start);
}

} // namespace

namespace fs = std::filesystem;

std::string raw_options(const Case& source, const Load& load) {
    Strings replaced;
    for (const Strings* list : {&load.settings.definitions, &load.settings.options})
        std::transform(list->begin(), list->end(), std::back_inserter(replaced), defined_name);

    std::string text;
    for (const std::string& folder : source.folders)
        text += "-I " + folder + " ";
    for (const Settings* settings : {&source.settings, &load.settings}) {
        const auto stays = [&](const std::string& setting) {
            return settings == &load.settings ||
                   std::count(replaced.begin(), replaced.end(), defined_name(setting)) == 0;
        };
        for (std::string definition : settings->definitions) {
            if (definition.find(' ') != std::string::npos)
                definition.insert(definition.find('=') + 1, "\"").append("\"");
            text += stays(definition) ? "-D" + definition + " " : "";
        }
        for (const std::string& option : settings->options)
            text += option.rfind("-D", 0) != 0 || stays(option) ? option + " " : "";
    }
    // The driver gets the main file as a text, and cannot know its folder.
    return text + "-I src";
}

void make_link(const Link& link) {
    const fs::path path = fs::absolute(link.path);
    fs::create_directories(path.parent_path());
    fs::remove(path);
    if (link.hard)
        fs::create_hard_link(path.parent_path() / link.target, path);
    else
        fs::create_symlink(link.target, path);
}

void write_files(const Case& source) {
    for (const auto& [path, text] : source.files) {
        fs::create_directories(fs::absolute(path).parent_path());
        std::ofstream(path, std::ios::binary) << text;
    }
    for (const Link& link : source.links)
        make_link(link);
}

} // namespace differential
