#include "intercept/reporter.hpp"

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
    guarded([event] {
        if (const std::string file = environment(tally_variable); !file.empty())
            append_to_file(fs::u8path(file), std::string(1, static_cast<char>(event)));
    });
}

} // namespace clembed::detail
