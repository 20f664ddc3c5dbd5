// Everything that the generator says goes to standard error.
#pragma once

#include "os/output.hpp"
#include "system/base.hpp"

namespace clembed::generator {

/// One write, so that the lines of parallel jobs do not mix.
inline void say(std::string_view text) {
    if (!trim(text).empty())
        detail::write_message(cat({text, ends_with(text, "\n") ? "" : "\n"}));
}

inline void warn(std::string_view message) {
    say(cat({"clembed: warning: ", message}));
}

/// With the log of the tool or driver that failed.
inline void warn(const Error& error) {
    say(error.build_log());
    warn(error.what());
}

} // namespace clembed::generator
