// Reads recordings. core/format/recording.hpp writes them, and docs/format.md has the format.
#pragma once

#include "core/model/program.hpp"
#include "system/base.hpp"

#include <map>
#include <set>

namespace clembed::generator {

/// One set of run-time settings that a program was loaded with.
struct RecordedUse {
    Settings settings;
    std::set<std::string> devices; ///< As recorded_device() names them. Empty if they are not known.
};

/// By their encoded settings, so that the order does not depend on that of the entries.
using RecordedUses = std::map<std::string, RecordedUse>;

/// One clBuildProgram or clCompileProgram.
struct RecordedUnit {
    std::string text; ///< The digest by which Recording::texts has it.
    Spelling spelling;
    SourceTree tree{}; ///< Without files if the text has no includes. Recording::texts has each file.
};

/// One way in which a text was built.
struct RecordedBuild {
    std::vector<RecordedUnit> units; ///< One, or for a link each input. The first is of this text.
    std::optional<std::string> link_options{};
    std::set<std::string> devices{};
    bool spelling_is_guessed = false; ///< See guessed_options.
};

struct RecordedText {
    std::string text; ///< The application's own bytes.
    std::string file;
    std::size_t line = 0; ///< Where the entry starts. The text starts on the next line.
    /// In an order that does not depend on that of the entries. Those that are guessed come last. A
    /// header has none.
    std::map<std::string, RecordedBuild> builds;
};

struct Recording {
    std::map<std::string, RecordedUses> loads; ///< By the program's qualified name.
    std::map<std::string, RecordedText> texts; ///< By their digest.
    /// By the exact_key_of() their program, and sorted.
    std::map<std::string, std::map<Strings, Launch>> launches;
    Strings warnings; ///< One for each entry that was cut short, and so left out.
};

/// Adds the entries in `bytes`. Throws Error, with the file and the line, for one that is damaged or newer.
void read_recording(std::string_view bytes, const std::string& file, Recording& into);

/// Each entry of the files once, as a recording. Throws as read_recording() does.
std::string merge_recordings(const std::vector<fs::path>& files);

/// Whether the file starts with an entry of a recording. It reads only that start.
bool is_recording(const fs::path& file);

Recording read_recordings(const std::vector<fs::path>& files);

} // namespace clembed::generator
