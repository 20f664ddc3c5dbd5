#include "core/format/recording.hpp"

namespace clembed::core {
namespace {

void add_field(std::string& line, std::string_view field) {
    line += '\t';
    for (const char c : field) {
        if (c == '\\' || c == '\t' || c == '\n')
            line += c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\\\";
        else
            line += c;
    }
}

std::string use_entry(std::string_view kind, std::string_view subject, const Identity& device,
                      const Settings& settings) {
    std::string line = cat({record_tag, "\t", kind, "\t", subject});
    add_field(line, recorded_device(device));
    for (const std::string& argument : to_arguments(settings))
        add_field(line, argument);
    return cat({line, "\t", record_end, "\n"});
}

} // namespace

std::string recorded_device(const Identity& device) {
    return cat({trim(device.name), " (", device.platform_name, ")"});
}

std::string load_entry(std::string_view program, const Identity& device, const Settings& settings) {
    return use_entry("load", program, device, settings);
}

// A bar starts each line, and closes one that an editor might trim.
std::string text_entry(std::string_view text) {
    std::string entry = cat({record_tag, "\ttext\t", to_string(digest(text)), "\n"});
    for (bool more = true; more;) {
        more = contains(text, "\n");
        const std::string_view line = take_until(text, '\n');
        const bool closed = !line.empty() && (is_space(line.back()) || line.back() == '|');
        entry.append("|").append(line).append(closed ? "|\n" : "\n");
    }
    return entry.append(record_end).append("\n");
}

std::string build_entry(std::string_view text, const Identity& device, const Settings& settings) {
    return use_entry("build", to_string(digest(text)), device, settings);
}

} // namespace clembed::core
