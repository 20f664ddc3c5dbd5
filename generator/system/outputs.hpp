// The files that a command writes, and what tells that they are out of date.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// Throws Error if an output is one of the inputs, or is no plain file.
void check_outputs(const std::vector<fs::path>& outputs,
                   std::initializer_list<std::vector<fs::path>> inputs = {});

/// Replaces the file in one step, and creates its folder if need be.
void write_output(const fs::path& path, std::string_view bytes);

/// As write_output(), but a file that has these bytes keeps its time, so that nothing is rebuilt. Gives
/// whether it wrote.
bool update_output(const fs::path& path, std::string_view bytes);

/// The file's path, size and time, as a string that changes when the file is replaced or written.
std::string file_state(const fs::path& path);

} // namespace clembed::generator
