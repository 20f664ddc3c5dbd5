// What the handles of the C interface hold, and the wall that keeps exceptions behind it.
#pragma once

#include "core/support/fail.hpp"

#include <new>

struct clembed_options {
    clembed::Options options;
};

struct clembed_program {
    clembed::Program program;
};

struct clembed_error {
    clembed::Error error;
};

namespace clembed::detail {

using namespace core;

/// Runs `body`, and turns whatever it throws into a code and, if `error` is not null, a description.
cl_int guard(clembed_error** error, const std::function<void()>& body) noexcept;

/// Throws Error if the argument is null.
void require_argument(const void* argument, const char* name);

inline Options options_of(const clembed_options* options) {
    return options != nullptr ? options->options : Options();
}

} // namespace clembed::detail
