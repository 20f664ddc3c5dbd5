#include "core/format/option_string.hpp"

#include "core/format/entries.hpp"
#include "core/text/reserved_names.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

constexpr std::string_view option_spaces = " \t\n\v\f\r";

// Whether both kinds of quote come in pairs.
bool closes_its_quotes(std::string_view text) {
    return std::count(text.begin(), text.end(), '"') % 2 == 0 &&
           std::count(text.begin(), text.end(), '\'') % 2 == 0;
}

// Where the argument of the -I at `start` ends. Spaces belong to it in quotes, and after a backslash.
std::size_t end_of_folder(std::string_view options, std::size_t start) {
    std::size_t end = options.find_first_not_of(option_spaces, start + 2);
    for (; end < options.size(); ++end) {
        end = std::min(options.find_first_of(option_spaces, end), options.size());
        const std::size_t next = options.find_first_not_of(option_spaces, end);
        const bool goes_on =
            !closes_its_quotes(options.substr(start, end - start)) || options[end - 1] == '\\';
        if (!goes_on || next == options.npos || options[next] == '-')
            return end;
    }
    return options.size();
}

bool means_the_same_as_a_line(std::string_view argument, const Definition& definition) {
    return !definition.undefined && !starts_with(argument, "-") &&
           !contains(definition.value, "__INCLUDE_LEVEL__") &&
           (goes_to_driver(definition) ||
            !(is_reserved(definition.name) || is_private_to_a_driver(definition.name)));
}

} // namespace

std::optional<std::string> without_folders(std::string_view options) {
    std::string kept;
    for (std::size_t at = 0; at < options.size();) {
        if (!starts_with(options.substr(at), "-I") || (at > 0 && !is_space(options[at - 1])) ||
            !closes_its_quotes(kept)) {
            kept += options[at++];
            continue;
        }
        const std::size_t end = end_of_folder(options, at);
        const std::string_view folder = options.substr(at, end - at);
        if (!closes_its_quotes(folder))
            return std::nullopt;
        // Some drivers do not end an option at a tab, or at a space after a backslash. Removing the option
        // would change what they read, so its folder becomes `.`.
        const std::string_view around =
            options.substr(at - (at > 0 ? 1 : 0), folder.size() + (at > 0 ? 2 : 1));
        const bool stays = ends_with(folder, "\\") || ends_with(kept, "\\ ") ||
                           around.find_first_of(option_spaces.substr(1)) != around.npos;
        at = end;
        if (stays)
            kept += ends_with(folder, "\\") ? "-I.\\" : "-I.";
        else if (kept.empty())
            at = std::min(options.find_first_not_of(' ', end), options.size());
        else
            kept.pop_back();
    }
    // As a check, the shortened string must give the same settings as the whole one, and no real folder.
    const Settings before = parse_options(options);
    const Settings after = parse_options(kept);
    const auto is_placeholder = [](const std::string& folder) { return has_word(". .\\", folder); };
    if (encode(before) != encode(after) ||
        !std::all_of(after.folders.begin(), after.folders.end(), is_placeholder))
        return std::nullopt;
    return kept;
}

OptionDoubts doubts_about(std::string_view options) {
    const auto is_split_alike = [](char c) {
        return c >= ' ' && c <= '~' && c != '"' && c != '\'' && c != '\\';
    };
    if (!std::all_of(options.begin(), options.end(), is_split_alike))
        return {"drivers differ on quotes, backslashes, tabs and the like in options", {}};

    const Settings settings = parse_options(options);
    const std::string kept_options = join(settings.options, " ");
    const Strings words = split(options, ' ');
    OptionDoubts doubts;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string flag = words[i].substr(0, 2);
        if (flag != "-D" && flag != "-U") {
            // The argument of -X or -mllvm can look like a definition. An option that a later one replaces
            // may still be refused.
            if (flag == "-X" || words[i] == "-mllvm" || !has_word(kept_options, words[i]))
                return {cat({"drivers differ on the option ", words[i]}), {}};
            continue;
        }
        const std::string argument = words[i] == flag ? words[++i] : words[i].substr(2);
        const Definition definition = parse_options(flag + argument).definitions.front();
        const bool is_doubtful = !means_the_same_as_a_line(argument, definition);
        // If a macro is defined twice, the compiler warns and takes the second. That matters under -Werror.
        if (!(*settings.find(definition.name) == definition) && (is_doubtful || has_word(options, "-Werror")))
            return {cat({"the options set ", definition.name, " twice"}), {}};
        if (is_doubtful && !contains(doubts.definitions, flag + argument))
            doubts.definitions.push_back(flag + argument);
    }
    std::sort(doubts.definitions.begin(), doubts.definitions.end());
    return doubts;
}

} // namespace clembed::core
