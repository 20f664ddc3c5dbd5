#include "core/model/settings.hpp"

#include "core/support/fail.hpp"
#include "core/text/lexer.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

// Two options with one key set the same thing, so their order matters and the later one wins.
std::string option_key(std::string_view option) {
    if (starts_with(option, "-O"))
        return "-O";
    if (starts_with(option, "-cl-") || starts_with(option, "-f") || starts_with(option, "-m"))
        option = option.substr(0, option.find('='));
    if (starts_with(option, "-cl-"))
        return std::string(option.substr(0, option.find(' ')));
    if (option.size() > 5 && option.substr(2, 3) == "no-")
        return cat({option.substr(0, 2), option.substr(5)});
    return std::string(option);
}

bool takes_option_as_argument(std::string_view option) {
    return option == "-mllvm" || starts_with(option, "-X");
}

Definition parse_undefinition(std::string_view name) {
    return {parse_definition(name).name, "", "", true};
}

} // namespace

Definition definition_from_string(std::string_view text) {
    if (starts_with(text, "!"))
        return {std::string(text.substr(1)), "", "", true};
    const std::string_view head = take_until(text, '=');
    const std::string_view name = head.substr(0, head.find('('));
    return {std::string(name), std::string(head.substr(name.size())), std::string(text)};
}

Definition parse_definition(std::string_view text) {
    text = trim(text);
    Definition definition = definition_from_string(starts_with(text, "-D") ? trim(text.substr(2)) : text);
    definition.parameters = replace_all(definition.parameters, " ", "");
    definition.value = contains(text, "=") ? std::string(trim(definition.value)) : "1";

    const char* problem = nullptr;
    if (definition.undefined || !is_identifier(definition.name) ||
        definition.parameters.find(')') + 1 != definition.parameters.size())
        problem = "write NAME, NAME=value or NAME(x)=value";
    else if (text.find_first_of(std::string_view("\n\r\0", 3)) != std::string_view::npos)
        problem = "it must be one line";
    else if (!Lexer(cat({definition.parameters, " ", definition.value, "\n"})).skip_line())
        problem = "it ends inside a comment or with a backslash";
    if (problem != nullptr)
        fail(CL_INVALID_BUILD_OPTIONS, {"\"", text, "\" is not a definition: ", problem});
    return definition;
}

std::string to_string(const Definition& definition) {
    return definition.undefined ? "!" + definition.name
                                : cat({definition.name, definition.parameters, "=", definition.value});
}

void Settings::define(Definition definition) {
    const auto place = std::partition_point(definitions.begin(), definitions.end(),
                                            [&](const Definition& d) { return d.name < definition.name; });
    if (place != definitions.end() && place->name == definition.name)
        *place = std::move(definition);
    else
        definitions.insert(place, std::move(definition));
}

void Settings::add_option(std::string option) {
    const std::string key = option_key(option);
    const bool accumulates = starts_with(key, "-X") || key == "-cl-ext";
    for (auto earlier = options.begin(); earlier != options.end() && !accumulates; ++earlier) {
        if (option_key(*earlier) == key) {
            options.erase(earlier);
            break;
        }
    }
    options.push_back(std::move(option));
}

void Settings::apply(const Settings& later) {
    for (const Definition& definition : later.definitions)
        define(definition);
    for (const std::string& option : later.options)
        add_option(option);
}

Strings Settings::add_arguments(const Strings& arguments) {
    Strings folders;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        std::string option = arguments[i];
        const std::string flag = option.substr(0, 2);
        const bool has_next = i + 1 < arguments.size();
        if (flag != "-D" && flag != "-U" && flag != "-I") {
            if (!starts_with(option, "-"))
                fail(CL_INVALID_BUILD_OPTIONS,
                     {"\"", option, "\" is not a build option: those start with -"});
            if (has_next && (takes_option_as_argument(option) || !starts_with(arguments[i + 1], "-")))
                option += " " + arguments[++i];
            add_option(std::move(option));
            continue;
        }
        if (option == flag && !has_next)
            fail(CL_INVALID_BUILD_OPTIONS, {"the option ", flag, " lacks its argument"});
        const std::string argument(trim(option == flag ? arguments[++i] : option.substr(2)));
        if (flag == "-I")
            folders.push_back(argument);
        else
            define(flag == "-D" ? parse_definition(argument) : parse_undefinition(argument));
    }
    return folders;
}

const Definition* Settings::find(std::string_view name) const {
    for (const Definition& definition : definitions)
        if (definition.name == name)
            return &definition;
    return nullptr;
}

Strings split_arguments(std::string_view command_line) {
    Strings arguments;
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
        if (c == '"')
            quoted = !quoted;
        else
            arguments.back() += command_line.substr(i, 2) == "\\\"" ? command_line[++i] : c;
    }
    if (quoted)
        fail(CL_INVALID_BUILD_OPTIONS, {"a quote is not closed in the build options: ", command_line});
    return arguments;
}

Strings to_arguments(const Settings& settings) {
    Strings words;
    for (const Definition& definition : settings.definitions)
        words.push_back(definition.undefined ? "-U" + definition.name : "-D" + to_string(definition));
    for (const std::string& option : settings.options)
        words.push_back(option);
    return words;
}

bool goes_to_driver(const Definition& definition) {
    return starts_with(definition.name, "cl_") && !definition.undefined && definition.parameters.empty() &&
           definition.value.find_first_of(" \t\"'\\") == std::string::npos;
}

std::string compile_options(const Settings& settings) {
    Strings options = settings.options;
    for (const Definition& definition : settings.definitions)
        if (goes_to_driver(definition))
            options.push_back("-D" + to_string(definition));
    return join(options, " ");
}

std::string link_options(std::string_view compile_options) {
    Strings options;
    for (const std::string& option : split(compile_options, ' '))
        if (has_word("-cl-denorms-are-zero -cl-no-signed-zeros -cl-unsafe-math-optimizations "
                     "-cl-finite-math-only -cl-fast-relaxed-math",
                     option))
            options.push_back(option);
    return join(options, " ");
}

} // namespace clembed::core
