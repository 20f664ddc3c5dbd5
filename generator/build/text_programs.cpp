#include "build/text_programs.hpp"

#include "build/batch.hpp"
#include "core/format/run_time_text.hpp"
#include "sources/store_unit.hpp"
#include "system/scratch_directory.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::string_view text_file = "recorded.cl";

std::string place_of(const RecordedText& text) {
    return cat({"the text at ", text.file, ":", decimal(text.line)});
}

// The generator reads sources from files, so the text takes the same way as one of SOURCES.
ProgramInfo store_text(const RecordedText& text, const fs::path& folder, ContainerBuilder& sources) {
    ProgramInfo program;
    program.scope = "recorded";
    program.stem = "text_" + to_string(digest(text.text)).substr(0, 8);
    write_file(folder / text_file, text.text);
    DiskFiles files({}, {folder});
    store_unit(files, {folder / text_file}, program.units.emplace_back(), sources);
    if (blob_key(program, 0) != text_key(text.text))
        refuse({"as a file it would be read as another text"});
    return program;
}

void add_variants(const ProgramInfo& plain, const RecordedText& text, const Entries& sources,
                  std::vector<TextProgram>& programs) {
    const auto first = static_cast<std::ptrdiff_t>(programs.size());
    for (const auto& entry : text.uses) {
        const RecordedUse& use = entry.second;
        const auto same =
            std::find_if(programs.begin() + first, programs.end(), [&](const TextProgram& other) {
                return give_same_program(sources, plain.units.front(), {}, other.info.units.front().settings,
                                         use.settings);
            });
        if (same != programs.end()) {
            same->devices.insert(use.devices.begin(), use.devices.end());
            continue;
        }
        ProgramInfo& info = programs.emplace_back(TextProgram{plain, &text, use.devices}).info;
        info.variant = use.settings.empty() ? "" : to_string(digest(entry.first)).substr(0, 8);
        info.name = info.variant.empty() ? info.stem : cat({info.stem, "_", info.variant});
        info.units.front().name = info.name;
        info.units.front().settings = use.settings;
    }
}

} // namespace

std::string TextProgram::subject() const {
    return with_settings(place_of(*recorded), info.units.front().settings);
}

std::string TextProgram::with_recorded_places(std::string_view log) const {
    std::string mapped;
    while (!log.empty()) {
        std::string_view line = take_until(log, '\n');
        if (starts_with(line, cat({text_file, ":"}))) {
            take_until(line, ':');
            mapped += cat(
                {recorded->file, ":", decimal(recorded->line + leading_number(take_until(line, ':'))), ":"});
        }
        mapped += cat({line, "\n"});
    }
    return mapped;
}

TextPrograms make_text_programs(const Recording& recording, ContainerBuilder& sources) {
    const ScratchDirectory scratch;
    TextPrograms made;
    for (const auto& [name, text] : recording.texts) {
        try {
            const ProgramInfo plain = store_text(text, scratch.path(), sources);
            add_variants(plain, text, sources.entries(), made.programs);
        } catch (const Error& error) {
            const std::string_view reason =
                error.build_log().empty() ? error.what() : trim(error.build_log());
            made.problems.push_back(cat({place_of(text), " cannot be embedded: ", reason}));
        }
    }
    return made;
}

} // namespace clembed::generator
