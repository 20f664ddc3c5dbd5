#include "core/format/recorded_builds.hpp"

#include "core/format/entries.hpp"
#include "core/format/older_data.hpp"
#include "core/format/run_time_text.hpp"

namespace clembed::core {
namespace {

// The last two fields of a build's entry. They are equal for builds that mean the same on one device.
std::string entry_ending(const WrittenBuild& build, const Identity& device) {
    Writer meaning;
    meaning.digest(key_of(build).key)
        .string(encode(settings_in(build.spelling)))
        .string(recorded_device(device));
    return cat({"\t", hexadecimal(checksum(meaning.bytes()), 16), "\t", record_end, "\n"});
}

bool is_recorded(std::string_view content, const WrittenBuild& build, const Identity& device) {
    if (contains(content, entry_ending(build, device)))
        return true;
    // An older entry has the settings alone, which is enough if it cannot matter how they were written.
    return build.spelling.definitions.empty() && !key_of(build).doubt &&
           has_older_build_entry(content, digest(plain_text(build.text)), device,
                                 settings_in(build.spelling));
}

} // namespace

// Each line gets a `|` in front. One that ends in white space gets another behind, so that no editor trims
// it.
std::string text_entry(std::string_view text) {
    // The recording's own line ends must not matter, so a CR needs an escape.
    const bool has_escapes = contains(text, "\r");
    std::string entry =
        cat({has_escapes ? written_record_tag : record_tag, "\ttext\t", to_string(digest(text)), "\n"});
    for (bool more = true; more;) {
        more = contains(text, "\n");
        const std::string_view bytes = take_until(text, '\n');
        const std::string line = has_escapes ? escape_field(bytes) : std::string(bytes);
        const bool closed = !line.empty() && (is_space(line.back()) || line.back() == '|');
        entry.append("|").append(line).append(closed ? "|\n" : "\n");
    }
    return entry.append(record_end).append("\n");
}

std::string build_entry(const WrittenBuild& build, const Identity& device) {
    std::string line = cat({written_record_tag, "\tbuild\t", to_string(digest(build.text)), "\t",
                            escape_field(recorded_device(device)), "\t", record_options,
                            escape_field(build.spelling.options)});
    for (const Definition& definition : build.spelling.definitions.definitions)
        line.append("\t").append(escape_field(to_string(definition)));
    return line + entry_ending(build, device);
}

std::string lacking_entries(std::string_view content, const WrittenBuild& build,
                            const std::vector<Identity>& devices) {
    std::string builds;
    for (const Identity& device : devices)
        if (!is_recorded(content, build, device) && !is_recorded(builds, build, device))
            builds += build_entry(build, device);
    if (builds.empty())
        return {};
    const std::string text = text_entry(build.text);
    return contains(content, text) ? builds : text + builds;
}

} // namespace clembed::core
