// Runs the user's command for `clembed run`, as a shell would. foreground_posix.cpp and
// foreground_windows.cpp each implement this header.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Runs `words`, which are the last of this process's own command line, with its streams and environment. An
/// interruption goes to the command alone, so do not call clean_up_when_interrupted().
///
/// Gives the status that a shell would: 128 plus the signal that ended it. If it cannot be started, it says
/// so and gives 127 or 126.
int run_in_foreground(const Strings& words);

} // namespace clembed::generator
