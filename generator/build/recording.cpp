#include "build/recording.hpp"

#include "core/format/entries.hpp"
#include "core/format/recording.hpp"
#include "core/format/run_time_text.hpp"

namespace clembed::generator {
namespace {

constexpr std::string_view first_record_tag = "clembed-record-1";

std::string unescape_field(std::string_view field) {
    std::string text;
    for (std::size_t i = 0; i < field.size(); ++i) {
        const bool escaped = field[i] == '\\' && i + 1 < field.size();
        text += !escaped ? field[i] : field[++i] == 't' ? '\t' : field[i] == 'n' ? '\n' : field[i];
    }
    return text;
}

RecordedUse& add_use(RecordedUses& uses, Strings::const_iterator first, Strings::const_iterator last) {
    Settings settings;
    for (; first != last; ++first)
        settings.add_arguments({unescape_field(*first)});
    return uses.try_emplace(encode(settings), RecordedUse{settings, {}}).first->second;
}

class RecordingReader {
public:
    RecordingReader(std::string_view bytes, const std::string& file, Recording& into)
        : text_(plain_text(bytes)), rest_(text_), file_(file), recording_(into) {}

    void read() {
        while (!rest_.empty()) {
            const bool has_line_end = contains(rest_, "\n");
            const std::string_view line = next_line();
            if (!has_line_end && starts_like_an_entry(line))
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
        return starts_with(line, record_tag.substr(0, line.size())) || starts_with(line, first_record_tag);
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
        if (fields.size() >= 2 && fields[0] == first_record_tag) {
            add_use(recording_.loads[fields[1]], fields.begin() + 2, fields.end());
        } else if (fields[0] != record_tag && !starts_with(record_tag, line)) {
            refuse({"it was not written through CLEMBED_RECORD, or a newer clembed wrote it",
                    starts_with(line, cat({record_tag, " "})) ? ". Were its tabs turned into spaces?" : ""});
        } else if (fields.size() == 3 && fields[1] == "text") {
            read_text(fields[2]);
        } else if (fields.size() < 5 || fields.back() != record_end) {
            leave_out(line_);
        } else {
            add_use(uses_of(fields[1], fields[2]), fields.begin() + 4, fields.end() - 1)
                .devices.insert(unescape_field(fields[3]));
        }
    }

    RecordedUses& uses_of(const std::string& kind, const std::string& subject) {
        if (kind == "load")
            return recording_.loads[subject];
        if (kind != "build")
            refuse({"\"", kind, "\" is no kind of entry. It is damaged, or a newer clembed wrote it"});
        const auto text = recording_.texts.find(subject);
        if (text == recording_.texts.end())
            refuse({"no text above has the digest ", subject, ". Restore the text, or delete this line"});
        return text->second.uses;
    }

    void read_text(const std::string& named_digest) {
        const std::size_t first = line_;
        Strings lines;
        while (starts_with(rest_, "|")) {
            const std::string_view line = next_line().substr(1);
            lines.emplace_back(line.substr(0, line.size() - (ends_with(line, "|") ? 1 : 0)));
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
