// Recorded texts as programs like any other: one for each text and set of settings.
#pragma once

#include "packs/container_builder.hpp"
#include "programs/recording.hpp"

namespace clembed::generator {

struct TextProgram {
    ProgramInfo info; ///< The recorded settings are its own.
    const RecordedText* recorded;
    std::set<std::string> devices; ///< Those that recorded it.
    /// Its option string is a guess, and the real one may give another program. A compile error then does not
    /// fail the build.
    bool is_a_guess = false;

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
