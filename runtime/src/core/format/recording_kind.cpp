#include "core/format/recording_kind.hpp"

#include "core/support/fail.hpp"
#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

// Each entry starts with this and the number of its version.
constexpr std::string_view entry_start = "clembed-record-";

// The first line that is not blank, and not one of git's conflict markers. Empty if there is none.
std::string_view first_own_line(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = trim(take_until(text, '\n'));
        if (!line.empty() && !has_word("<<<<<<< ||||||| ======= >>>>>>>", line.substr(0, 7)))
            return line;
    }
    return {};
}

} // namespace

void check_is_recording(std::string_view content, std::string_view file) {
    if (starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF"))
        fail(CL_INVALID_VALUE, {file, " is UTF-16, so it is left as it is. Save a recording as UTF-8"});
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; starts_with(content, mark))
        content.remove_prefix(mark.size());
    const std::string_view line = first_own_line(content);
    // A process that was killed may have written only the first few letters.
    if (!starts_with(entry_start, line) &&
        !(starts_with(line, entry_start) && is_digit(line[entry_start.size()])))
        fail(CL_INVALID_VALUE, {file, " is not a recording, so it is left as it is. Name another file"});
}

} // namespace clembed::core
