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

/// One way in which a text was built.
struct RecordedBuild {
    Spelling spelling;
    std::set<std::string> devices;
    bool spelling_is_guessed = false; ///< See guessed_options.
};

struct RecordedText {
    std::string text; ///< The application's own bytes.
    std::string file;
    std::size_t line = 0; ///< Where the entry starts. The text starts on the next line.
    /// In an order that does not depend on that of the entries. Those that are guessed come last.
    std::map<std::string, RecordedBuild> builds;
};

struct Recording {
    std::map<std::string, RecordedUses> loads; ///< By the program's qualified name.
    std::map<std::string, RecordedText> texts; ///< By their digest.
    Strings warnings;                          ///< One for each entry that was cut short, and so left out.
};

/// Adds the entries in `bytes`. Throws Error, with the file and the line, for one that is damaged or newer.
void read_recording(std::string_view bytes, const std::string& file, Recording& into);

Recording read_recordings(const std::vector<fs::path>& files);

} // namespace clembed::generator
