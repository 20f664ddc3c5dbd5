#include "intercept/reporter.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

namespace clembed::detail {
namespace {

// An Error of the runtime's may start with the name already.
void print_line(const char* kind, std::string_view message) noexcept {
    constexpr std::string_view name = "clembed: ";
    if (starts_with(message, name))
        message.remove_prefix(name.size());
    std::fprintf(stderr, "clembed: %s%.*s\n", kind, static_cast<int>(message.size()), message.data());
}

} // namespace

void Reporter::explain(std::string_view message) const noexcept {
    const char* setting = std::getenv("CLEMBED_LOG");
    if (setting != nullptr && *setting != '\0' && std::strcmp(setting, "0") != 0 && !message.empty())
        print_line("", message);
}

void Reporter::warn(std::string_view message) noexcept {
    const std::lock_guard lock(mutex_);
    if (contains(warnings_, message))
        return;
    print_line("warning: ", message);
    try {
        warnings_.emplace_back(message);
    } catch (const std::bad_alloc&) {
        // It may then be printed again.
    }
}

void Reporter::count(Event event) noexcept {
    guarded([event] {
        if (const std::string file = environment(tally_variable); !file.empty())
            extend_file(fs::u8path(file),
                        [&](std::string_view) { return std::string(1, static_cast<char>(event)); });
    });
}

} // namespace clembed::detail
