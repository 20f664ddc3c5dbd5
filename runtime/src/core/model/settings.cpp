#include "core/model/settings.hpp"

#include "core/model/standard_macros.hpp"
#include "core/support/fail.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace clembed::core {
namespace {

// What an option sets: "-O" for -O2, "-cl-std" for -cl-std=CL2.0, and "-fx" for both -fx and -fno-x.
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

std::string quote_option(std::string_view option) {
    const std::size_t value = option.find('=') + 1;
    if (value == 0 || value > option.find(' '))
        return std::string(option);
    return cat({option.substr(0, value), quote_value(option.substr(value))});
}

// Whether a #define with this text would swallow the next line, by an open comment or a final backslash.
bool continues_on_next_line(std::string_view text) {
    char quote = '\0';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view two = text.substr(i, 2);
        if (quote != '\0') {
            quote = text[i] == quote ? '\0' : quote;
            i += text[i] == '\\' ? 1U : 0U;
        } else if (text[i] == '"' || (text[i] == '\'' && (i == 0 || !is_digit(text[i - 1])))) {
            quote = text[i];
        } else if (two == "//") {
            break;
        } else if (two == "/*") {
            i = text.find("*/", i + 2);
            if (i++ == text.npos)
                return true;
        }
    }
    return ends_with(text, "\\") || ends_with(text, "?\?/");
}

std::string define_option(const Definition& definition) {
    return cat({"-D", to_string(definition)});
}

Definition parse_undefinition(std::string_view name) {
    return {parse_definition(name).name, "", "", true};
}

} // namespace

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) &&
           std::all_of(text.begin(), text.end(), is_word_character);
}

bool is_number(std::string_view value) {
    value.remove_prefix(starts_with(value, "-") ? 1 : 0);
    return !value.empty() && is_digit(value.front()) &&
           value.find_first_not_of("0123456789.abcdefABCDEFxXuUlLhH") == value.npos;
}

std::string quote_value(std::string_view value) {
    const bool needs_quotes = contains(value, " ") && !contains(value, "\"");
    return needs_quotes ? cat({"\"", value, "\""}) : std::string(value);
}

bool set_the_same(std::string_view option, std::string_view other) {
    const std::string key = option_key(option);
    const bool accumulates = starts_with(key, "-X") || key == "-cl-ext";
    return !accumulates && key == option_key(other);
}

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
    else if (continues_on_next_line(cat({definition.parameters, " ", definition.value})))
        problem = "it ends inside a comment or with a backslash";
    if (problem != nullptr)
        fail(CL_INVALID_BUILD_OPTIONS, {"\"", text, "\" is not a definition: ", problem});
    return definition;
}

std::string to_string(const Definition& definition) {
    return definition.undefined ? cat({"!", definition.name})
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
    const auto earlier = std::find_if(options.rbegin(), options.rend(),
                                      [&](const std::string& other) { return set_the_same(option, other); });
    if (earlier != options.rend() && (*earlier == option || !starts_with(option, "-cl-")))
        options.erase(std::next(earlier).base());
    options.push_back(std::move(option));
}

void Settings::apply(const Settings& later) {
    for (const Definition& definition : later.definitions)
        define(definition);
    for (const std::string& option : later.options) {
        const auto is_replaced = [&](const std::string& earlier) { return set_the_same(option, earlier); };
        options.erase(std::remove_if(options.begin(), options.end(), is_replaced), options.end());
    }
    options.insert(options.end(), later.options.begin(), later.options.end());
    folders.insert(folders.end(), later.folders.begin(), later.folders.end());
}

void Settings::add_arguments(const Strings& arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view option = arguments[i];
        const std::string_view flag = option.substr(0, 2);
        const bool has_next = i + 1 < arguments.size();
        if (flag != "-D" && flag != "-U" && flag != "-I") {
            if (!starts_with(option, "-"))
                fail(CL_INVALID_BUILD_OPTIONS,
                     {"\"", option, "\" is not a build option: those start with -"});
            std::string quoted = quote_option(option);
            if (has_next && (takes_option_as_argument(quoted) || !starts_with(arguments[i + 1], "-")))
                quoted = cat({quoted, " ", quote_value(arguments[++i])});
            add_option(std::move(quoted));
            continue;
        }
        if (option == flag && !has_next)
            fail(CL_INVALID_BUILD_OPTIONS, {"the option ", flag, " lacks its argument"});
        const std::string_view argument =
            trim(option == flag ? std::string_view(arguments[++i]) : option.substr(2));
        if (flag == "-I")
            folders.emplace_back(argument);
        else
            define(flag == "-D" ? parse_definition(argument) : parse_undefinition(argument));
    }
}

const Definition* Settings::find(std::string_view name) const {
    for (const Definition& definition : definitions)
        if (definition.name == name)
            return &definition;
    return nullptr;
}

Settings parse_options(std::string_view command_line) {
    Settings settings;
    settings.add_arguments(split_arguments(command_line));
    return settings;
}

Strings to_arguments(const Settings& settings) {
    Strings words;
    for (const Definition& definition : settings.definitions)
        words.push_back(definition.undefined ? cat({"-U", definition.name}) : define_option(definition));
    words.insert(words.end(), settings.options.begin(), settings.options.end());
    return words;
}

bool goes_to_driver(const Definition& definition) {
    const auto& [name, parameters, value, undefined] = definition;
    if (undefined || !parameters.empty() || value.find_first_of(" \t\"'\\") != value.npos)
        return false;
    // A value that names a macro stays in the text, where it shows what the program depends on.
    return starts_with(name, "cl_") || (is_standard_macro(name) && !contains(value, "_")) ||
           (is_number(value) && (starts_with(name, "__") || starts_with(name, "CL_")));
}

std::string compile_options(const Settings& settings) {
    Strings options = settings.options;
    for (const Definition& definition : settings.definitions)
        if (goes_to_driver(definition))
            options.push_back(define_option(definition));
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
