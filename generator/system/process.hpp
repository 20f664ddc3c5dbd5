// Child processes. process_posix.cpp and process_windows.cpp each implement this header.
#pragma once

#include "system/base.hpp"

#include <chrono>
#include <map>
#include <optional>

namespace clembed::generator {

/// Changes to this process's environment. No value removes the variable.
using Environment = std::map<std::string, std::optional<std::string>>;

struct Command {
    fs::path program;
    Strings arguments;
    Environment environment{};
    fs::path directory{};               ///< Empty for the current one.
    std::chrono::seconds time_limit{0}; ///< 0 for none.
};

struct Outcome {
    enum class End { exited, crashed, timed_out };

    End end = End::exited;
    int code = 0;       ///< The exit status, or the signal or exception that ended it.
    std::string output; ///< Standard output and standard error together.

    bool succeeded() const { return end == End::exited && code == 0; }
};

/// Waits for the command. Neither it nor its own children outlive this call, even if this process is killed.
/// Thread-safe. Throws Error if it cannot be started.
Outcome run(const Command& command);

/// "crashed (signal 11)", "exited with status 2" and so on.
std::string describe_end(const Outcome& outcome, std::chrono::seconds time_limit);

/// A new folder for this user alone. Throws Error.
fs::path make_temporary_directory();

/// Makes an interruption run the pending Cleanup actions before it ends the process. Call it before any
/// thread starts.
void clean_up_when_interrupted();

bool errors_go_to_a_terminal();

fs::path own_executable();

/// Sets a variable of this process. Call it before any thread starts.
void set_environment(const std::string& name, const std::string& value);

/// The command line as UTF-8, without the program's name.
Strings command_line(int argc, char** argv);

} // namespace clembed::generator
