#include "programs/text_programs.hpp"

#include "core/format/run_time_text.hpp"
#include "core/format/stored_sources.hpp"
#include "core/format/written_build.hpp"
#include "programs/batch.hpp"
#include "sources/store_unit.hpp"
#include "system/scratch_directory.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::string_view text_file = "recorded.cl";

std::string place_of(const RecordedText& text) {
    return cat({"the text at ", text.file, ":", decimal(text.line)});
}

// Whether a file name in a compiler's log means the recorded text. That text has no #line marks, so each
// driver invents a name: Intel's a number, and PoCL that of a temporary file. map_log() has already removed
// names such as input.cl.
bool names_the_text(std::string_view file) {
    const std::string base = fs::u8path(file).filename().u8string();
    return file == text_file || file == run_time_source || std::all_of(file.begin(), file.end(), is_digit) ||
           (ends_with(base, ".cl") && (starts_with(base, "tempfile") || base == "CompileSource.cl"));
}

// Adds the application's own bytes to the unit's tree, as a file that nothing includes. Gives its place.
std::size_t store_own_bytes(const std::string& bytes, Unit& unit, ContainerBuilder& sources) {
    SourceTree tree = read_tree(sources.entries(), unit);
    if (tree.files.front().text == digest(bytes))
        return 0;
    tree.files.push_back({"as-written.cl", digest(bytes), {}});
    unit.tree = digest(encode(tree));
    sources.add(EntryType::tree, unit.tree, "", encode(tree));
    sources.add(EntryType::text, digest(bytes), "", bytes);
    return tree.files.size() - 1;
}

// Stores the text by writing it to a file and treating that as one of SOURCES, which is the form that offline
// compilers get.
ProgramInfo store_text(const RecordedText& text, const fs::path& folder, ContainerBuilder& sources) {
    const std::string plain = plain_text(text.text);
    ProgramInfo program;
    program.scope = "recorded";
    program.stem = "text_" + to_string(digest(plain)).substr(0, 8);
    write_file(folder / text_file, plain);
    DiskFiles files({}, {folder});
    Unit& unit = program.units.emplace_back();
    store_unit(files, {folder / text_file}, unit, sources);
    if (blob_key(program, 0) != text_key(plain))
        refuse({"as a file it would be read as another text"});
    unit.written = WrittenForm{store_own_bytes(text.text, unit, sources), {}, {}};
    return program;
}

ProgramInfo program_for(ProgramInfo program, const RecordedText& text, const RecordedBuild& build) {
    Unit& unit = program.units.front();
    unit.settings = settings_in(build.spelling);
    unit.settings.folders.clear();
    unit.written->spelling = build.spelling;
    std::string difference = unit.settings.empty() ? "" : encode(unit.settings);
    if (const BuildKey key = key_of({text.text, build.spelling}); key.doubt) {
        unit.written->own_key = OwnKey{key.key, *key.doubt};
        difference += to_string(key.key);
    }
    program.variant = difference.empty() ? "" : to_string(digest(difference)).substr(0, 8);
    program.name = program.variant.empty() ? program.stem : cat({program.stem, "_", program.variant});
    unit.name = program.name;
    return program;
}

// Collects the programs. A build that is sure to give the same program as an earlier one only adds its
// devices to that one.
class DistinctPrograms {
public:
    explicit DistinctPrograms(std::vector<TextProgram>& programs) : programs_(programs) {}

    void add(TextProgram program, const Entries& sources) {
        const Unit& unit = program.info.units.front();
        Unit bare = unit;
        bare.settings = {};
        std::vector<std::size_t>& places = places_[blob_key(program.info, 0)];
        for (const std::size_t place : places) {
            TextProgram& other = programs_[place];
            if (give_same_program(sources, bare, {}, other.info.units.front().settings, unit.settings))
                return other.devices.merge(program.devices);
        }
        places.push_back(programs_.size());
        programs_.push_back(std::move(program));
    }

private:
    std::vector<TextProgram>& programs_;
    std::map<Digest, std::vector<std::size_t>> places_; ///< By the programs' blob key.
};

} // namespace

std::string TextProgram::subject() const {
    return with_settings(place_of(*recorded), info.units.front().settings);
}

std::string TextProgram::with_recorded_places(std::string_view log) const {
    std::string mapped;
    while (!log.empty()) {
        const std::string_view line = take_until(log, '\n');
        std::string_view rest = line;
        const std::string_view file = take_until(rest, ':');
        const std::optional<std::uint32_t> number = whole_number(take_until(rest, ':'));
        mapped += number && names_the_text(file)
                      ? cat({recorded->file, ":", decimal(recorded->line + *number), ":", rest, "\n"})
                      : cat({line, "\n"});
    }
    return mapped;
}

TextPrograms make_text_programs(const Recording& recording, ContainerBuilder& sources) {
    const ScratchDirectory scratch;
    TextPrograms made;
    DistinctPrograms distinct(made.programs);
    for (const auto& [name, text] : recording.texts) {
        try {
            const ProgramInfo bare = store_text(text, scratch.path(), sources);
            for (const auto& [order, build] : text.builds) {
                ProgramInfo program = program_for(bare, text, build);
                const bool is_a_guess =
                    build.spelling_is_guessed && program.units.front().own_key() != nullptr;
                distinct.add({std::move(program), &text, build.devices, is_a_guess}, sources.entries());
            }
        } catch (const Error& error) {
            const std::string_view reason =
                error.build_log().empty() ? error.what() : trim(error.build_log());
            made.problems.push_back(cat({place_of(text), " cannot be embedded: ", reason}));
        }
    }
    return made;
}

} // namespace clembed::generator
