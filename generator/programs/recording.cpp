#include "programs/recording.hpp"

#include "core/format/entries.hpp"
#include "core/format/recording.hpp"
#include "core/format/run_time_text.hpp"
#include "core/format/written_build.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::string_view first_record_tag = "clembed-record-1";

using Field = Strings::const_iterator;

Settings settings_of_fields(Field first, Field last) {
    Settings settings;
    for (; first != last; ++first)
        settings.add_arguments({unescape_field(*first)});
    return settings;
}

RecordedUse& add_use(RecordedUses& uses, const Settings& settings) {
    return uses.try_emplace(encode(settings), RecordedUse{settings, {}}).first->second;
}

// Version 2 kept a build's settings, but not how they were written. This is the likeliest way. A definition
// that would need quotes in an option string is taken for one of Options::definitions.
RecordedBuild guess_build(const Settings& settings) {
    RecordedBuild build{{}, {}, true};
    Settings in_string{{}, settings.options};
    for (const Definition& definition : settings.definitions) {
        const bool needs_quotes = definition.value.find_first_of(" \t\"\\") != std::string::npos;
        (needs_quotes ? build.spelling.definitions : in_string).define(definition);
    }
    build.spelling.options = join(to_arguments(in_string), " ");
    return build;
}

// The fields are the option string, each further definition, and one that only writers need.
RecordedBuild read_build(Field first, Field last) {
    if (last - first < 2 || !starts_with(*first, record_options))
        refuse({"this build lacks its options. Restore the line, or delete it"});
    Strings definitions;
    for (auto field = first + 1; field + 1 != last; ++field)
        definitions.push_back(unescape_field(*field));
    return {spelling_of(unescape_field(first->substr(record_options.size())), definitions), {}, false};
}

RecordedBuild& add_build(RecordedText& text, RecordedBuild build) {
    Writer order;
    order.number(build.spelling_is_guessed ? 1 : 0).raw(encode(settings_in(build.spelling)));
    order.string(build.spelling.options).string(encode(build.spelling.definitions));
    return text.builds.try_emplace(order.bytes(), std::move(build)).first->second;
}

class RecordingReader {
public:
    RecordingReader(std::string_view bytes, const std::string& file, Recording& into)
        : text_(plain_text(bytes)), rest_(text_), file_(file), recording_(into) {}

    void read() {
        while (!rest_.empty()) {
            const bool has_line_end = contains(rest_, "\n");
            const std::string_view line = next_line();
            // An entry of version 1 has no `end` that would show it to be whole.
            const bool is_whole = ends_with(line, cat({"\t", record_end})) &&
                                  std::count(line.begin(), line.end(), '\t') >= 4 &&
                                  !starts_with(line, first_record_tag);
            if (!has_line_end && !is_whole && starts_like_an_entry(line))
                return recording_.warnings.push_back(file_ +
                                                     ": the last line has no line end, so it is left out");
            try {
                if (!trim(line).empty())
                    read_entry(line);
            } catch (const Error& error) {
                refuse({file_, ", line ", decimal(line_), ": ", error.what()});
            }
        }
    }

private:
    static bool starts_like_an_entry(std::string_view line) {
        return starts_with(line, record_tag.substr(0, line.size())) || starts_with(line, first_record_tag) ||
               starts_with(line, written_record_tag);
    }

    std::string_view next_line() {
        ++line_;
        return take_until(rest_, '\n');
    }

    void leave_out(std::size_t line) {
        recording_.warnings.push_back(cat(
            {file_, ", line ", decimal(line), ": this entry was cut short, so it is left out. Delete it"}));
    }

    void read_entry(std::string_view line) {
        const Strings fields = split(line, '\t');
        const bool is_as_written = fields[0] == written_record_tag;
        if (fields.size() >= 2 && fields[0] == first_record_tag) {
            add_use(recording_.loads[fields[1]], settings_of_fields(fields.begin() + 2, fields.end()));
        } else if (fields[0] != record_tag && !is_as_written && !starts_with(record_tag, line)) {
            const bool has_spaces = starts_with(line, cat({record_tag, " "})) ||
                                    starts_with(line, cat({written_record_tag, " "}));
            refuse({"it was not written through CLEMBED_RECORD, or a newer clembed wrote it",
                    has_spaces ? ". Were its tabs turned into spaces?" : ""});
        } else if (fields.size() == 3 && fields[1] == "text") {
            read_text(fields[2], is_as_written);
        } else if (fields.size() < 5 || fields.back() != record_end) {
            leave_out(line_);
        } else {
            read_use(fields, is_as_written).insert(unescape_field(fields[3]));
        }
    }

    // Gives the devices of that load or build.
    std::set<std::string>& read_use(const Strings& fields, bool is_as_written) {
        const std::string& kind = fields[1];
        const std::string& subject = fields[2];
        const auto first = fields.begin() + 4;
        const auto last = fields.end() - 1;
        if (kind == "load" && !is_as_written)
            return add_use(recording_.loads[subject], settings_of_fields(first, last)).devices;
        if (kind != "build")
            refuse({"\"", kind, "\" is no kind of entry. It is damaged, or a newer clembed wrote it"});
        const auto text = recording_.texts.find(subject);
        if (text == recording_.texts.end())
            refuse({"no text above has the digest ", subject, ". Restore the text, or delete this line"});
        return add_build(text->second, is_as_written ? read_build(first, last)
                                                     : guess_build(settings_of_fields(first, last)))
            .devices;
    }

    void read_text(const std::string& named_digest, bool has_escapes) {
        const std::size_t first = line_;
        Strings lines;
        while (starts_with(rest_, "|")) {
            std::string_view line = next_line().substr(1);
            line.remove_suffix(ends_with(line, "|") ? 1 : 0);
            lines.push_back(has_escapes ? unescape_field(line) : std::string(line));
        }
        // What follows an entry that was cut short is another entry, or a piece of its own last line.
        if (starts_like_an_entry(rest_.substr(0, rest_.find('\n'))))
            return leave_out(first);
        const std::string_view last = next_line();
        if (!starts_with(record_end, last))
            refuse({"the text that starts on line ", decimal(first), " is damaged: this line lacks its |"});
        if (last != record_end)
            return leave_out(first);

        std::string text = join(lines, "\n");
        if (to_string(digest(text)) != named_digest) {
            line_ = first;
            refuse({"this text does not match its digest: it was edited or damaged. Restore it, or delete "
                    "it and the lines that name its digest"});
        }
        recording_.texts.try_emplace(named_digest, RecordedText{std::move(text), file_, first, {}});
    }

    std::string text_;
    std::string_view rest_;
    const std::string& file_;
    Recording& recording_;
    std::size_t line_ = 0;
};

} // namespace

void read_recording(std::string_view bytes, const std::string& file, Recording& into) {
    RecordingReader(bytes, file, into).read();
}

Recording read_recordings(const std::vector<fs::path>& files) {
    Recording recording;
    for (const fs::path& file : files)
        read_recording(read_file(file), file.u8string(), recording);
    return recording;
}

} // namespace clembed::generator
