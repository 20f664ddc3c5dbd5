#include "core/format/recording_index.hpp"

#include "core/format/recording.hpp"

namespace clembed::core {

void RecordingIndex::add(std::string_view entries) {
    // Only a `text` entry has several lines. It runs from the last line without a `|` to a line `end`.
    std::size_t entry_start = 0;
    for (std::size_t start = 0, end = 0; (end = entries.find('\n', start)) != entries.npos; start = end + 1) {
        if (entries.substr(start, end - start) == record_end) {
            counts_[digest(entries.substr(entry_start, end + 1 - entry_start))] = 1;
        } else if (entries[start] != '|') {
            entry_start = start;
            add_line(entries.substr(start, end + 1 - start));
        }
    }
}

void RecordingIndex::add_line(std::string_view line) {
    const std::size_t last_tab = line.rfind('\t');
    const std::size_t ending = line.substr(0, last_tab).rfind('\t');
    if (ending == line.npos || trim(line.substr(last_tab)) != record_end || counts_[digest(line)]++ != 0)
        return;
    ++counts_[digest(line.substr(0, ending))];
    ++counts_[digest(line.substr(ending))];
}

std::size_t RecordingIndex::count(std::string_view part) const {
    const auto found = counts_.find(digest(part));
    return found != counts_.end() ? found->second : 0;
}

} // namespace clembed::core
