#include "core/model/build_options.hpp"

#include "core/support/fail.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

// Returns false if the last quote is not closed.
bool split_into(Strings& arguments, std::string_view command_line) {
    bool in_argument = false;
    bool quoted = false;
    for (std::size_t i = 0; i < command_line.size(); ++i) {
        const char c = command_line[i];
        if (is_space(c) && !quoted) {
            in_argument = false;
            continue;
        }
        if (!std::exchange(in_argument, true))
            arguments.push_back({});
        // A folder on Windows can end in a backslash.
        const std::string_view rest = command_line.substr(i);
        const std::size_t next_word = rest.find_first_not_of(' ', 1);
        const bool keeps_space =
            !quoted && starts_with(rest, "\\ ") && next_word != rest.npos && rest[next_word] != '-';
        if (c == '"')
            quoted = !quoted;
        else
            arguments.back() += keeps_space || starts_with(rest, "\\\"") ? command_line[++i] : c;
    }
    return !quoted;
}

} // namespace

BuildOptions::BuildOptions(std::string text) : text_(std::move(text)) {
    split_into(arguments_, text_);
    std::string_view previous;
    for (const std::string& argument : arguments_) {
        std::string_view value = argument;
        if (take_until(value, '=') == "-cl-std")
            add_version(value);
        else if (previous == "-x" && (starts_with(argument, "clc++") || starts_with(argument, "clcpp")))
            language_ = Language::cpp;
        previous = argument;
    }
    if (!versions_.empty())
        language_ = versions_.back().language;
}

void BuildOptions::add_version(std::string_view name) {
    const auto is_same = [&](const LanguageVersion& version) { return version.name == name; };
    versions_.erase(std::remove_if(versions_.begin(), versions_.end(), is_same), versions_.end());
    const bool is_cpp = starts_with(lower_case(name), "clc++");
    versions_.push_back(
        {std::string(name), is_cpp ? Language::cpp : Language::c, is_cpp ? 0 : version_number(name)});
}

Strings split_arguments(std::string_view command_line) {
    Strings arguments;
    if (!split_into(arguments, command_line))
        fail(CL_INVALID_BUILD_OPTIONS, {"a quote is not closed in the build options: ", command_line});
    return arguments;
}

} // namespace clembed::core
