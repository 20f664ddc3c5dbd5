#include "programs/text_programs.hpp"

#include "core/format/written_build.hpp"
#include "core/text/plain_text.hpp"
#include "headers/application_files.hpp"
#include "packs/entry_index.hpp"
#include "programs/batch.hpp"
#include "programs/text_units.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

std::string place_of(const RecordedText& text) {
    return cat({"the text at ", text.file, ":", decimal(text.line)});
}

// Whether a file name in a compiler's log means the recorded text. That text has no #line marks, so each
// driver invents a name: Intel's a number, and PoCL that of a temporary file. map_log() has already removed
// names such as input.cl.
bool names_the_text(std::string_view file) {
    const std::string base = fs::u8path(file).filename().u8string();
    return file == detail::application_text_name || file == run_time_source ||
           std::all_of(file.begin(), file.end(), is_digit) ||
           (ends_with(base, ".cl") && (starts_with(base, "tempfile") || base == "CompileSource.cl"));
}

// What tells a program from the others of its text. It is empty for the plainest.
std::string variant_of(const ProgramInfo& program) {
    const Unit& unit = program.units.front();
    std::string difference = unit.settings.empty() ? "" : encode(unit.settings);
    if (unit.own_key() != nullptr || unit.written->has_includes || program.link_options)
        difference += to_string(blob_key(program, 0));
    return difference.empty() ? "" : to_string(digest(difference)).substr(0, 8);
}

std::vector<Launch> launches_of(const ProgramInfo& program, const Recording& recording) {
    const Digest key = program.link_options ? blob_key(program, 0) : object_key(program.units.front());
    std::vector<Launch> launches;
    if (const auto found = recording.launches.find(to_string(key)); found != recording.launches.end())
        for (const auto& [order, launch] : found->second)
            launches.push_back(launch);
    return launches;
}

TextProgram program_for(const RecordedText& text, const RecordedBuild& build, const Recording& recording,
                        TextUnits& units) {
    TextProgram program{{}, &recording, &build, build.devices};
    ProgramInfo& info = program.info;
    for (const RecordedUnit& recorded : build.units) {
        TextUnits::Stored stored = units.store(recorded);
        info.units.push_back(std::move(stored.unit));
        if (stored.lacks_a_header)
            program.how_recorded = "without a header that the driver may find by itself";
    }
    if (build.spelling_is_guessed && info.units.front().own_key() != nullptr)
        program.how_recorded = "without its option string: delete that line, and record it again";

    info.link_options = build.link_options;
    info.scope = "recorded";
    info.stem = "text_" + to_string(digest(plain_text(text.text))).substr(0, 8);
    info.variant = variant_of(info);
    info.name = info.variant.empty() ? info.stem : cat({info.stem, "_", info.variant});
    for (Unit& unit : info.units)
        unit.name = info.name;
    info.launches = launches_of(info, recording);
    return program;
}

// Collects the programs. A build that is sure to give the same program as an earlier one only adds its
// devices and its launches to that one.
class DistinctPrograms {
public:
    explicit DistinctPrograms(std::vector<TextProgram>& programs) : programs_(programs) {}

    void add(TextProgram program, const Entries& sources) {
        const Unit& unit = program.info.units.front();
        Unit bare = unit;
        bare.settings = {};
        bare.include_macros.clear(); // The key is the same, so they have chosen the same headers.
        const auto is_same = [&](std::size_t earlier) {
            return give_same_program(sources, bare, {}, programs_[earlier].info.units.front().settings,
                                     unit.settings);
        };
        const std::size_t place = places_[blob_key(program.info, 0)].find_or_add(
            sources, bare, {}, unit.settings, programs_.size(), is_same);
        if (place == programs_.size())
            return programs_.push_back(std::move(program));
        TextProgram& other = programs_[place];
        other.info.launches.insert(other.info.launches.end(), program.info.launches.begin(),
                                   program.info.launches.end());
        other.devices.merge(program.devices);
    }

private:
    std::vector<TextProgram>& programs_;
    std::map<Digest, SettingsIndex> places_; ///< By the programs' blob key.
};

// The entry of the file that a compiler's log names; null if it is none, or if several have that name.
const RecordedText* text_named(std::string_view name, const RecordedBuild& build,
                               const Recording& recording) {
    if (build.units.size() > 1)
        return nullptr;
    const RecordedUnit& unit = build.units.front();
    for (const SourceTree::File& file : unit.tree.files)
        if (file.name == name)
            return &recording.texts.at(to_string(file.text));
    return names_the_text(name) ? &recording.texts.at(unit.text) : nullptr;
}

} // namespace

std::string TextProgram::subject() const {
    const std::string place = place_of(recording->texts.at(build->units.front().text));
    return with_settings(info.link_options ? "the link of " + place : place, info.units.front().settings);
}

std::string TextProgram::with_recorded_places(std::string_view log) const {
    std::string mapped;
    while (!log.empty()) {
        const std::string_view line = take_until(log, '\n');
        std::string_view rest = line;
        const RecordedText* text = text_named(take_until(rest, ':'), *build, *recording);
        const std::optional<std::uint32_t> number = whole_number(take_until(rest, ':'));
        mapped += number && text != nullptr
                      ? cat({text->file, ":", decimal(text->line + *number), ":", rest, "\n"})
                      : cat({line, "\n"});
    }
    return mapped;
}

TextPrograms make_text_programs(const Recording& recording, ContainerBuilder& sources) {
    TextUnits units(recording, sources);
    TextPrograms made;
    DistinctPrograms distinct(made.programs);
    for (const auto& [name, text] : recording.texts) {
        for (const auto& [order, build] : text.builds) {
            try {
                TextProgram program = program_for(text, build, recording, units);
                distinct.add(std::move(program), sources.entries());
            } catch (const Error& error) {
                const std::string_view reason =
                    error.build_log().empty() ? error.what() : trim(error.build_log());
                add_once(made.problems, cat({place_of(text), " cannot be embedded: ", reason}));
            }
        }
    }
    const EntryIndex index(sources.entries());
    for (TextProgram& program : made.programs)
        program.sources = index.sources_of(program.info);
    return made;
}

} // namespace clembed::generator
