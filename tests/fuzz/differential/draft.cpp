#include "draft.hpp"

#include <utility>

namespace differential {

void Draft::start(const std::string& kind) {
    kind_ = kind;
    ++number_;
}

std::string Draft::numbered(const std::string& text) const {
    std::string filled;
    for (const char c : text)
        filled += c == '@' ? std::to_string(number_) : std::string(1, c);
    return filled;
}

std::string Draft::probe(const std::string& expression) {
    result.probes.push_back(kind_);
    return "int probe" + std::to_string(result.probes.size() - 1) + "(void) { return " + expression + "; }\n";
}

void Draft::file(const std::string& path, const std::string& text) {
    result.files[numbered(path)] = numbered(text);
}

void Draft::link(const std::string& path, const std::string& target, bool hard) {
    result.links.push_back({numbered(path), numbered(target), hard});
}

void Draft::move_link(const std::string& path, const std::string& target) {
    result.moved_links.push_back({numbered(path), numbered(target)});
}

void Draft::folder(const std::string& path) {
    result.folders.push_back(numbered(path));
}

void Draft::option(const std::string& option) {
    result.settings.options.push_back(numbered(option));
}

Settings Draft::as_setting(const std::string& definition) {
    if (one_in(2) || definition.find_first_of(" \"") != std::string::npos)
        return {{definition}, {}};
    return {{}, {pick({"-D", "-D "}) + definition}};
}

void Draft::define(const std::string& definition) {
    const Settings setting = as_setting(definition);
    if (setting.options.empty())
        result.settings.definitions.push_back(numbered(definition));
    else
        option(setting.options.front());
}

void Draft::load_with(Settings settings, const Strings& words) {
    for (Strings* list : {&settings.definitions, &settings.options})
        for (std::string& item : *list)
            item = numbered(item);
    Load& load = changes.emplace_back(Load{std::move(settings)});
    for (const std::string& word : words)
        load.refusals.push_back({kind_, numbered(word)});
}

void Draft::load_defining(const std::string& definition, const Strings& words) {
    load_with(as_setting(definition), words);
}

void Draft::may_refuse(const std::string& words) {
    result.refusals.push_back({kind_, numbered(words)});
}

} // namespace differential
