// The structs behind the handles of the C interface, and the helpers that keep exceptions from crossing it.
#pragma once

#include "core/support/fail.hpp"
#include "core/support/function_ref.hpp"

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
cl_int guard(clembed_error** error, FunctionRef<void()> body) noexcept;

/// Throws Error if the argument is null.
void require_argument(const void* argument, const char* name);

/// As guard(), for a function that hands out the Program from `make`. On failure, `*program` is null.
cl_int hand_out(clembed_program** program, clembed_error** error, FunctionRef<Program()> make) noexcept;

inline Options options_of(const clembed_options* options) {
    return options != nullptr ? options->options : Options();
}

} // namespace clembed::detail
