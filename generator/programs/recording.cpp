#include "programs/recording.hpp"

#include "core/format/entries.hpp"
#include "core/format/older_data.hpp"
#include "core/format/recording.hpp"
#include "core/format/written_build.hpp"
#include "programs/recorded_fields.hpp"
#include "sources/encoding.hpp"

#include <fstream>

namespace clembed::generator {
namespace {

RecordedUse& add_use(RecordedUses& uses, const Settings& settings) {
    return uses.try_emplace(encode(settings), RecordedUse{settings, {}}).first->second;
}

RecordedBuild& add_build(RecordedText& text, const RecordedBuild& build) {
    Writer order;
    order.number(build.spelling_is_guessed ? 1 : 0);
    for (const RecordedUnit& unit : build.units) {
        order.raw(encode(settings_in(unit.spelling))).string(unit.spelling.options);
        order.string(encode(unit.spelling.definitions)).string(unit.text).string(encode(unit.tree));
    }
    if (build.link_options)
        order.string(*build.link_options);
    return text.builds.try_emplace(order.bytes(), build).first->second;
}

class RecordingReader {
public:
    RecordingReader(std::string_view bytes, const std::string& file, Recording& into)
        : text_(decoded_text(bytes)), rest_(text_), file_(file), recording_(into) {}

    void read() {
        while (!rest_.empty()) {
            try {
                if (const std::string_view line = next_line(); !trim(line).empty())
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
        if (starts_with_any(line, "<<<<<<< ======= >>>>>>>"))
            refuse({"this is a conflict marker of git. Its merge mixes the lines of texts, so join the two "
                    "branches' recordings with `clembed merge`"});
        return line.substr(0, line.find_last_not_of(' ') + 1);
    }

    void leave_out(std::size_t line) {
        recording_.warnings.push_back(cat(
            {file_, ", line ", decimal(line), ": this entry was cut short, so it is left out. Delete it"}));
    }

    void read_entry(std::string_view line) {
        const Strings fields = upgrade_recorded_entry(split(line, '\t'));
        const std::string tags = cat({record_tag, " ", written_record_tag, " ", tagged_record_tag});
        if (!has_word(tags, fields[0]) && !starts_with(record_tag, line)) {
            const bool has_spaces = has_word(tags, line.substr(0, line.find(' ')));
            refuse({"it was not written through CLEMBED_RECORD, or a newer clembed wrote it",
                    has_spaces ? ". Were its tabs turned into spaces?" : ""});
        } else if (fields.size() == 3 && fields[1] == "text") {
            read_text(fields[2], fields[0] == written_record_tag);
        } else if (fields.size() < 5 || fields.back() != record_end) {
            leave_out(line_);
        } else if (fields[0] == tagged_record_tag && fields[1] == "launch") {
            recording_.launches[fields[2]].try_emplace({fields[3], fields[4]},
                                                       read_launch(fields[3], fields[4]));
        } else {
            std::set<std::string>& devices = read_use(fields);
            if (fields[3] != unrecorded_device)
                devices.insert(unescape_field(fields[3]));
        }
    }

    RecordedText& text_with(const std::string& named_digest) {
        const auto text = recording_.texts.find(named_digest);
        if (text == recording_.texts.end())
            refuse(
                {"no text above has the digest ", named_digest, ". Restore the text, or delete this line"});
        return text->second;
    }

    // Adds the load, build or link, and returns the set to which its device belongs.
    std::set<std::string>& read_use(const Strings& fields) {
        const std::string& kind = fields[1];
        const std::string& subject = fields[2];
        const auto first = fields.begin() + 4;
        const auto last = fields.end() - 1;
        const bool is_tagged = fields[0] == tagged_record_tag;
        if (kind == "load" && fields[0] == record_tag)
            return add_use(recording_.loads[subject], read_settings(first, last)).devices;
        if (kind != "build" && (kind != "link" || !is_tagged))
            refuse({"\"", kind, "\" is no kind of entry. It is damaged, or a newer clembed wrote it"});
        RecordedText& text = text_with(subject);
        const auto require_text = [&](const std::string& name) { return digest(text_with(name).text); };
        const RecordedBuild build = is_tagged ? read_tagged_build(subject, first, last, require_text)
                                              : read_plain_build(subject, first, last);
        if ((kind == "link") != build.link_options.has_value() || (kind != "link" && build.units.size() > 1))
            refuse({"this ", kind, " has lost a field, or gained one. Restore the line, or delete it"});
        return add_build(text, build).devices;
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

std::string merge_recordings(const std::vector<fs::path>& files) {
    std::string merged;
    std::set<Digest> known;
    for (const fs::path& file : files) {
        const std::string bytes = read_file(file);
        Recording checked;
        read_recording(bytes, file.u8string(), checked);
        Strings entries;
        for (const std::string& line : split(decoded_text(bytes), '\n')) {
            if (entries.empty() || starts_like_an_entry(line))
                entries.emplace_back();
            entries.back() += line + "\n";
        }
        for (const std::string& entry : entries)
            if (known.insert(digest(entry)).second)
                merged += entry;
    }
    return merged;
}

bool is_recording(const fs::path& file) {
    // Reading a pipe would use up its start.
    if (std::error_code missing; !fs::is_regular_file(file, missing))
        return false;
    std::string start(64, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return starts_with(trim(decoded_text(start)), "clembed-record-");
}

Recording read_recordings(const std::vector<fs::path>& files) {
    Recording recording;
    for (const fs::path& file : files)
        read_recording(read_file(file), file.u8string(), recording);
    return recording;
}

} // namespace clembed::generator
