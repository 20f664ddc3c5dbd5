// The generator is written in the runtime's own terms: format, identity and matching exist once.
#pragma once

#include "core/support/fail.hpp"
#include "core/support/strings.hpp"
#include "os/files.hpp"

namespace clembed::generator {

using namespace core;
using namespace detail;

/// Ends the command. main() prints "clembed: " and the parts.
[[noreturn]] inline void refuse(std::initializer_list<std::string_view> parts) {
    fail(CL_INVALID_VALUE, parts);
}

} // namespace clembed::generator
