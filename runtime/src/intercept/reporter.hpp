// What a door tells the user. Nothing here throws.
#pragma once

#include "intercept/variables.hpp"
#include "os/files.hpp"

#include <exception>

namespace clembed::detail {

class Reporter {
public:
    /// Prints under CLEMBED_LOG.
    void explain(std::string_view message) noexcept;
    /// Prints always, but each message once.
    void warn(std::string_view message) noexcept;
    /// For the last line of `clembed run`.
    void count(Event event) noexcept;

    /// Runs `body`. If that throws, it warns and gives the result type's empty value, since a fault of
    /// clembed's must not fail the application's call.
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
