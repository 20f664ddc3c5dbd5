// One recorded clBuildProgram or clCompileProgram, as the unit of a program.
#pragma once

#include "core/format/included_files.hpp"
#include "packs/container_builder.hpp"
#include "programs/recording.hpp"
#include "system/scratch_directory.hpp"

namespace clembed::generator {

/// Puts the texts of a recording into a container, each once.
class TextUnits {
public:
    TextUnits(const Recording& recording, ContainerBuilder& sources)
        : recording_(recording), sources_(sources) {}

    struct Stored {
        Unit unit;                   ///< Without a name.
        bool lacks_a_header = false; ///< Some #include of it found nothing when it was recorded.
    };

    /// Throws Error if the text cannot be a program.
    Stored store(const RecordedUnit& recorded);

private:
    Unit store_plain(const std::string& bytes);
    Stored store_with_includes(const RecordedUnit& recorded, const Settings& settings, IncludedFiles& files);

    const Recording& recording_;
    ContainerBuilder& sources_;
    ScratchDirectory scratch_;
    std::map<std::string, Unit> plain_units_; ///< By the digest of their text.
};

} // namespace clembed::generator
