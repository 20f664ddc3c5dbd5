// Recorded texts as programs like any other: one for each text and set of settings.
#pragma once

#include "packs/container_builder.hpp"
#include "programs/recording.hpp"

namespace clembed::generator {

struct TextProgram {
    ProgramInfo info; ///< The recorded settings are its own.
    const Recording* recording;
    const RecordedBuild* build;
    std::set<std::string> devices; ///< Those that recorded it.
    /// Set if the application's own build may have differed from this one, as in "without its option string".
    /// A compile error then does not fail the build.
    std::optional<std::string> how_recorded{};
    Entries sources{}; ///< Its own, among those of all the texts.

    /// "the text at app.record:12", with its settings.
    std::string subject() const;
    /// A compiler's log, with places in the recording.
    std::string with_recorded_places(std::string_view log) const;
};

struct TextPrograms {
    std::vector<TextProgram> programs;
    Strings problems; ///< One for each text that cannot be a program.
};

/// Puts the texts into `sources`. Settings that are sure to give the same program share one.
TextPrograms make_text_programs(const Recording& recording, ContainerBuilder& sources);

} // namespace clembed::generator
