#include "intercept/reporter.hpp"

#include "core/support/fail.hpp"
#include "os/locks.hpp"
#include "os/output.hpp"

#include <new>

namespace clembed::detail {
namespace {

// Prints one "clembed: " before the message, also if the message starts with that already.
void print_line(std::string_view kind, std::string_view message) {
    constexpr std::string_view name = "clembed: ";
    if (starts_with(message, name))
        message.remove_prefix(name.size());
    write_message(cat({name, kind, message, "\n"}));
}

// `clembed run` may have ended already, as when its command was only a launcher. Or this process may have
// dropped the privileges that the file needs. Nobody then waits for the counts, so neither is worth a
// warning.
void add_to_tallies(std::string_view suffix, std::string_view bytes) {
    for (const std::string& file : split(environment(tally_variable), '\n')) {
        try {
            append_to_file(fs::u8path(cat({file, suffix})), bytes);
        } catch (const Error&) {
            continue;
        }
    }
}

} // namespace

void Reporter::explain(std::string_view message) noexcept {
    guarded([message] {
        if (wants_log() && !message.empty())
            print_line("", message);
    });
}

void Reporter::warn(std::string_view message) noexcept {
    try {
        if (is_new_warning(message))
            print_line("warning: ", message);
    } catch (const std::bad_alloc&) {
        write_message("clembed: warning: out of memory\n");
    }
}

bool Reporter::is_new_warning(std::string_view message) {
    const auto lock = lock_shared_data();
    if (contains(warnings_, message))
        return false;
    warnings_.emplace_back(message);
    return true;
}

void Reporter::count(Event event) noexcept {
    guarded([event] { add_to_tallies("", std::string(1, static_cast<char>(event))); });
}

void Reporter::count_reason(std::string_view outcome, std::string_view reason) noexcept {
    guarded([&] {
        add_to_tallies(reasons_suffix, cat({outcome, ": ", replace_all(reason, "\n", " "), "\n"}));
    });
}

} // namespace clembed::detail
