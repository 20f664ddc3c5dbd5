#include "core/format/recording.hpp"

#include "core/support/fail.hpp"
#include "core/text/plain_text.hpp"

namespace clembed::core {
namespace {

// Each of these characters is written as a backslash and the letter below it.
constexpr std::string_view escaped_characters = "\\\t\n\r";
constexpr std::string_view escape_letters = "\\tnr";

// The first line that is not blank, and not one of git's conflict markers. Empty if there is none.
std::string_view first_own_line(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = trim(take_until(text, '\n'));
        if (!line.empty() && !has_word("<<<<<<< ||||||| ======= >>>>>>>", line.substr(0, 7)))
            return line;
    }
    return {};
}

} // namespace

bool starts_like_an_entry(std::string_view line) {
    constexpr std::string_view start = "clembed-record-";
    return starts_with(start, line) || (starts_with(line, start) && is_digit(line[start.size()]));
}

void check_is_recording(std::string_view content, std::string_view file) {
    if (is_utf16(content))
        fail(CL_INVALID_VALUE, {file, " is UTF-16, so it is left as it is. Save a recording as UTF-8"});
    if (!starts_like_an_entry(first_own_line(without_byte_order_mark(content))))
        fail(CL_INVALID_VALUE, {file, " is not a recording, so it is left as it is. Name another file"});
}

std::string recorded_device(const Identity& device) {
    return cat({trim(device.name), " (", device.platform_name, ")"});
}

std::string escape_field(std::string_view field) {
    std::string text;
    for (const char c : field) {
        if (const std::size_t place = escaped_characters.find(c); place != std::string_view::npos)
            text.append("\\") += escape_letters[place];
        else
            text += c;
    }
    return text;
}

std::string unescape_field(std::string_view field) {
    std::string text;
    for (std::size_t i = 0; i < field.size(); ++i) {
        const bool is_escape = field[i] == '\\' && i + 1 < field.size();
        const std::size_t place = is_escape ? escape_letters.find(field[++i]) : std::string_view::npos;
        text += place != std::string_view::npos ? escaped_characters[place] : field[i];
    }
    return text;
}

std::string settings_entry(std::string_view kind, std::string_view subject, const Identity& device,
                           const Settings& settings) {
    std::string line =
        cat({record_tag, "\t", kind, "\t", subject, "\t", escape_field(recorded_device(device))});
    for (const std::string& argument : to_arguments(settings))
        line.append("\t").append(escape_field(argument));
    return cat({line, "\t", record_end, "\n"});
}

} // namespace clembed::core
