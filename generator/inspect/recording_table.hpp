#pragma once

#include "programs/recording.hpp"

namespace clembed::generator {

/// What `clembed inspect` shows of a recording: each build of a text, and each load.
std::string recording_table(const Recording& recording);

} // namespace clembed::generator
