#include "core/format/recording.hpp"

namespace clembed::core {
namespace {

// A backslash and the letter stand for the character at the same place.
constexpr std::string_view escaped_characters = "\\\t\n\r";
constexpr std::string_view escape_letters = "\\tnr";

} // namespace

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
