#include "build/recorded_settings.hpp"

#include "core/format/entries.hpp"
#include "core/format/recording.hpp"
#include "core/select/effective_settings.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

std::string unescape_field(std::string_view field) {
    std::string text;
    for (std::size_t i = 0; i < field.size(); ++i) {
        const bool escaped = field[i] == '\\' && i + 1 < field.size();
        text += !escaped ? field[i] : field[++i] == 't' ? '\t' : field[i];
    }
    return text;
}

void read_record(std::string_view line, Recording& recording) {
    const Strings fields = split(line, '\t');
    if (fields.size() < 2 || fields[0] != record_tag)
        refuse({"it was not written through CLEMBED_RECORD, or a newer clembed wrote it"});
    Settings settings;
    for (std::size_t i = 2; i < fields.size(); ++i)
        settings.add_arguments({unescape_field(fields[i])});
    recording[fields[1]][encode(settings)] = settings;
}

} // namespace

bool read_recording(std::string_view text, Recording& recording) {
    if (constexpr std::string_view byte_order_mark = "\xef\xbb\xbf"; starts_with(text, byte_order_mark))
        text.remove_prefix(byte_order_mark.size());
    for (std::int64_t number = 1; !text.empty(); ++number) {
        if (!contains(text, "\n") && starts_with(text, record_tag.substr(0, text.size())))
            return false;
        std::string_view line = take_until(text, '\n');
        if (ends_with(line, "\r"))
            line.remove_suffix(1);
        try {
            if (!line.empty())
                read_record(line, recording);
        } catch (const Error& error) {
            refuse({"line ", decimal(number), ": ", error.what()});
        }
    }
    return true;
}

bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b) {
    try {
        return !settings_mismatch(effective_settings(unit, device, a), effective_settings(unit, device, b),
                                  [&] { return words_of(sources, unit); });
    } catch (const Error&) {
        return false; // One of them gives no program at all, which its compile will report.
    }
}

} // namespace clembed::generator
