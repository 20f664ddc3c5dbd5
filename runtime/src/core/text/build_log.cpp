#include "core/text/build_log.hpp"

#include "core/support/fail.hpp"
#include "core/support/strings.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

// The file names in the logs of drivers that ignore #line. The line numbers there are those of the flattened
// text.
constexpr std::string_view driver_names = "input.cl <kernel> <source>";

struct Location {
    std::string_view file;
    std::uint32_t line = 0; ///< 0 if there is no location.
    std::string_view rest;  ///< The rest of the message, from the colon after the line number.
};

Location find_location(std::string_view text) {
    for (std::size_t colon = text.find(':'); colon != text.npos; colon = text.find(':', colon + 1)) {
        const std::size_t end = text.find_first_not_of("0123456789", colon + 1);
        if (end != text.npos && end > colon + 1 && text[end] == ':')
            return {text.substr(0, colon), leading_number(text.substr(colon + 1)), text.substr(end)};
    }
    return {};
}

// The user's `file:line` for a line of the flattened text, counted from the last #line above it.
std::string user_location(std::string_view text, std::uint32_t physical_line) {
    std::string_view name;
    std::uint32_t line = 1;
    for (std::uint32_t i = 1; i < physical_line && !text.empty(); ++i) {
        std::string_view current = take_until(text, '\n');
        ++line;
        if (starts_with(current, "#line ") && ends_with(current, "\"")) {
            line = leading_number(current.substr(6));
            take_until(current, '"');
            name = take_until(current, '"');
        }
    }
    return cat({name, ":", decimal(line)});
}

std::string map_line(std::string_view line, std::string_view text) {
    // PoCL writes "error: file:1:2: message".
    std::string_view severity;
    for (const std::string_view word : {"error: ", "warning: "})
        if (starts_with(line, word))
            severity = word;
    const Location location = find_location(line.substr(severity.size()));
    const bool physical = has_word(driver_names, location.file);
    if (location.line == 0 || (severity.empty() && !physical))
        return std::string(line);

    const std::string place =
        physical ? user_location(text, location.line) : cat({location.file, ":", decimal(location.line)});
    std::string_view message = location.rest.substr(1);
    const std::string_view column = message.substr(0, message.find_first_not_of("0123456789"));
    if (severity.empty() || column.empty())
        return cat({severity, place, location.rest});
    // After a macro, PoCL adds " <Spelling=file:1:2>" before the colon.
    const std::size_t colon = message.find(": ");
    message.remove_prefix(colon == message.npos ? column.size() : colon + 2);
    return cat({place, ":", column, ": ", severity, message});
}

} // namespace

std::string quoted_name(std::string_view name) {
    std::string safe = has_word(driver_names, name) ? cat({"./", name}) : std::string(name);
    std::replace_if(
        safe.begin(), safe.end(), [](char c) { return c == '"' || c == '\\' || c == '?' || c == '\n'; }, '_');
    return cat({"\"", safe, "\""});
}

std::string line_mark(std::size_t line, std::string_view name) {
    return cat({"#line ", decimal(line), " ", quoted_name(name), "\n"});
}

std::string error_directive(std::string_view message) {
    return cat({"#error ", replace_all(replace_all(message, "/*", "/ *"), "\\", "/"), "\n"});
}

void fail_at(std::string_view name, std::size_t line, std::string_view message) {
    throw Error(CL_BUILD_PROGRAM_FAILURE, "its files cannot be put together",
                cat({name, ":", decimal(line), ":1: error: ", message, "\n"}));
}

std::string map_log(std::string_view log, std::string_view text) {
    std::string mapped;
    for (log = trim(log); !log.empty();)
        mapped.append(map_line(take_until(log, '\n'), text)).append("\n");
    return mapped;
}

} // namespace clembed::core
