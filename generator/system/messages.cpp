#include "system/messages.hpp"

#include "os/output.hpp"

namespace clembed::generator {

void say(std::string_view text) {
    if (!trim(text).empty())
        detail::write_message(cat({text, ends_with(text, "\n") ? "" : "\n"}));
}

void warn(std::string_view message) {
    say(cat({"clembed: warning: ", without_errors(message)}));
}

void warn(const Error& error) {
    say(without_errors(error.build_log()));
    warn(error.what());
}

std::string without_errors(std::string_view text) {
    constexpr std::string_view word = "error";
    const std::string lower = lower_case(text);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = lower.find(word); at != lower.npos; at = lower.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const std::size_t colon = lower.find_first_of(":\n", end);
        if (colon == lower.npos || lower[colon] != ':' ||
            (at != 0 && !is_space(lower[at - 1]) && lower[at - 1] != ':'))
            continue;
        // A code may stand before the colon, as in "error C2065:".
        const std::string_view code = text.substr(end, colon - end);
        if (!code.empty() && (code.front() != ' ' || contains(trim(code), " ")))
            continue;
        result.append(text, copied, at - copied).append("warning");
        copied = end;
    }
    return replace_all(result.append(text, copied), "fatal warning", "warning");
}

} // namespace clembed::generator
