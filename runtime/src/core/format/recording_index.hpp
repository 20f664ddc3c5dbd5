// Which entries a recording has. An answer takes no longer for ten thousand entries than for ten.
#pragma once

#include "core/support/digest.hpp"

#include <map>

namespace clembed::core {

class RecordingIndex {
public:
    /// Notes the whole entries in a part of a recording, which has LF line ends.
    void add(std::string_view entries);

    /// How many distinct entries have this part. A part is a whole entry, or the last two fields of an entry
    /// of one line, from the tab before them to the line end, or all that precedes those two.
    std::size_t count(std::string_view part) const;
    bool has(std::string_view part) const { return count(part) != 0; }

private:
    void add_line(std::string_view line);

    std::map<Digest, std::size_t> counts_;
};

} // namespace clembed::core
