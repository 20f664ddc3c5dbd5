#include "core/text/plain_text.hpp"

#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

bool ends_in_a_continuation(std::string_view text) {
    if (!ends_with(text, "\n"))
        return false;
    text.remove_suffix(1);
    text = text.substr(0, text.find_last_not_of(" \t\f\v") + 1);
    return ends_with(text, "\\") || ends_with(text, "?\?/");
}

std::string with_lf_line_ends(std::string_view text) {
    std::string plain;
    for (bool more = true; more;) {
        more = contains(text, "\r");
        const std::string_view part = take_until(text, '\r');
        plain += part;
        // After a backslash, a compiler skips LF and CR together, though it counts two lines.
        if (more && !starts_with(text, "\n"))
            plain += ends_in_a_continuation(part) ? "\\\n" : "\n";
    }
    return plain;
}

} // namespace

bool is_utf16(std::string_view bytes) {
    return starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF");
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(starts_with(text, mark) ? mark.size() : 0);
}

std::string_view without_terminators(std::string_view text) {
    return text.substr(0, text.find_last_not_of('\0') + 1);
}

std::string plain_text(std::string_view text) {
    return with_lf_line_ends(without_terminators(without_byte_order_mark(text)));
}

} // namespace clembed::core
