// What a door tells the user. Nothing here throws.
#pragma once

#include "intercept/variables.hpp"
#include "os/files.hpp"

#include <exception>

namespace clembed::detail {

class Reporter {
public:
    /// Prints the message if CLEMBED_LOG is on.
    void explain(std::string_view message) noexcept;
    /// Prints a warning, unless the same one has been printed before.
    void warn(std::string_view message) noexcept;
    /// Adds the event to the counts that `clembed run` prints at its end.
    void count(Event event) noexcept;
    /// Adds a line such as "not served: it has a zero byte" to the reasons that it prints before them.
    void count_reason(std::string_view outcome, std::string_view reason) noexcept;

    /// Runs `body`. If that throws, this warns and returns a default value, such as false or null: a fault in
    /// clembed must not fail the application's call.
    template <typename Body>
    auto guarded(Body body) noexcept -> decltype(body()) {
        try {
            return body();
        } catch (const std::exception& error) {
            warn(error.what());
            return decltype(body())();
        }
    }

private:
    bool is_new_warning(std::string_view message);

    Strings warnings_;
};

} // namespace clembed::detail
