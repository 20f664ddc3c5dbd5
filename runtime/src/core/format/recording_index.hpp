// Which entries a recording has, so that the recorder need not search the whole file at every build.
#pragma once

#include "core/support/digest.hpp"

#include <map>

namespace clembed::core {

class RecordingIndex {
public:
    /// Notes the whole entries in a part of a recording, which has LF line ends.
    void add(std::string_view entries);

    bool has(std::string_view entry) const { return count(entry) != 0; }

    /// An entry of one line is cut in two before its last two fields, as in `...\tkernel` and
    /// `\tlocal:8x1x1\tend\n`. These look for either part.
    std::size_t count_with_start(std::string_view start) const { return count(start); }
    bool has_ending(std::string_view ending) const { return count(ending) != 0; }

private:
    void add_line(std::string_view line);
    std::size_t count(std::string_view part) const;

    /// How many distinct entries have each part: a whole entry, a start or an ending.
    std::map<Digest, std::size_t> counts_;
};

} // namespace clembed::core
