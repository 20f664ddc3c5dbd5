#include "programs/recording.hpp"

#include "core/format/entries.hpp"
#include "core/format/older_data.hpp"
#include "core/format/recording.hpp"
#include "core/format/written_build.hpp"
#include "core/text/plain_text.hpp"

namespace clembed::generator {
namespace {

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

// The fields are the option string, each further definition, and the checksum by which a writer finds the
// entry.
RecordedBuild read_build(Field first, Field last) {
    if (last - first < 2 || !starts_with(*first, record_options))
        refuse({"this build lacks its options. Restore the line, or delete it"});
    Strings definitions;
    for (auto field = first + 1; field + 1 != last; ++field)
        definitions.push_back(unescape_field(*field));
    return {spelling_of(unescape_field(first->substr(record_options.size())), definitions),
            {},
            *(last - 1) == guessed_options};
}

RecordedBuild& add_build(RecordedText& text, const RecordedBuild& build) {
    Writer order;
    order.number(build.spelling_is_guessed ? 1 : 0).raw(encode(settings_in(build.spelling)));
    order.string(build.spelling.options).string(encode(build.spelling.definitions));
    return text.builds.try_emplace(order.bytes(), build).first->second;
}

class RecordingReader {
public:
    RecordingReader(std::string_view bytes, const std::string& file, Recording& into)
        : text_(plain_text(bytes)), rest_(text_), file_(file), recording_(into) {}

    void read() {
        while (!rest_.empty()) {
            const std::string_view line = next_line();
            try {
                if (!trim(line).empty())
                    read_entry(line);
            } catch (const Error& error) {
                refuse({file_, ", line ", decimal(line_), ": ", error.what()});
            }
        }
    }

private:
    std::string_view next_line() {
        ++line_;
        // No line of a recording ends in a space, so one that an editor has added can go.
        const std::string_view line = take_until(rest_, '\n');
        return line.substr(0, line.find_last_not_of(' ') + 1);
    }

    void leave_out(std::size_t line) {
        recording_.warnings.push_back(cat(
            {file_, ", line ", decimal(line), ": this entry was cut short, so it is left out. Delete it"}));
    }

    void read_entry(std::string_view line) {
        const Strings fields = upgrade_recorded_entry(split(line, '\t'));
        const bool is_as_written = fields[0] == written_record_tag;
        if (fields[0] != record_tag && !is_as_written && !starts_with(record_tag, line)) {
            const bool has_spaces = starts_with(line, cat({record_tag, " "})) ||
                                    starts_with(line, cat({written_record_tag, " "}));
            refuse({"it was not written through CLEMBED_RECORD, or a newer clembed wrote it",
                    has_spaces ? ". Were its tabs turned into spaces?" : ""});
        } else if (fields.size() == 3 && fields[1] == "text") {
            read_text(fields[2], is_as_written);
        } else if (fields.size() < 5 || fields.back() != record_end) {
            leave_out(line_);
        } else {
            std::set<std::string>& devices = read_use(fields, is_as_written);
            if (fields[3] != unrecorded_device)
                devices.insert(unescape_field(fields[3]));
        }
    }

    // Adds the load or build, and returns the set to which its device belongs.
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
        return add_build(text->second, read_build(first, last)).devices;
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
