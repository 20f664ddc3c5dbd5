// The commands of the executable, each in a file of its own.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

struct Invocation {
    std::string_view command;
    std::string_view summary;
    Strings words; ///< Those after the command's name.
};

/// Each returns the exit status, or throws Error.
int run_devices(const Invocation& invocation);
int run_tools(const Invocation& invocation);
int run_inspect(const Invocation& invocation);
int run_capture(const Invocation& invocation);
int run_run(const Invocation& invocation);
int run_merge(const Invocation& invocation);
int run_probe(const Invocation& invocation);
int run_compile(const Invocation& invocation);
int run_texts(const Invocation& invocation);
int run_collect(const Invocation& invocation);
int run_declare(const Invocation& invocation);
int run_typed(const Invocation& invocation);

} // namespace clembed::generator
