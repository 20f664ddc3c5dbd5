// The entries of a recording for a text made at run time.
#pragma once

#include "core/format/recording.hpp"
#include "core/format/recording_index.hpp"
#include "core/format/written_build.hpp"

namespace clembed::core {

std::string text_entry(std::string_view text);

/// The builds' options have no folders.
std::string build_entry(const WrittenProgram& program, const Identity& device);

/// What a recording lacks of the program on these devices. A build that differs from a recorded one only in
/// what is sure not to matter, such as the order of its definitions, adds nothing.
std::string lacking_entries(const RecordingIndex& present, const WrittenProgram& program,
                            const std::vector<Identity>& devices);

/// Each size costs a compile in the build, so a recording keeps only so many for one kernel.
inline constexpr std::size_t most_launches_of_a_kernel = 8;

/// Likewise for a launch of a kernel of the program that has this exact_key_of().
std::string lacking_launch(const RecordingIndex& present, Digest program, const Launch& launch);

} // namespace clembed::core
