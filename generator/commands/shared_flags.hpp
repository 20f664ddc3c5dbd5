// Flags that several subcommands take.
#pragma once

#include "commands/command.hpp"
#include "core/format/container.hpp"

namespace clembed::generator {

inline constexpr Flag timeout_flag{
    "timeout", Flag::Kind::optional, "seconds",
    "The time limit of each driver or compiler process; 0 for none. Default: 600."};
inline constexpr Flag environment_flag{"environment", Flag::Kind::repeated, "NAME=value",
                                       "A variable for drivers and compilers."};
inline constexpr Flag tool_flag{"tool", Flag::Kind::repeated, "name=path",
                                "Where an offline compiler's tool is."};
inline constexpr Flag no_compression_flag{"no-compression", Flag::Kind::toggle, "",
                                          "For a runtime that was built with CLEMBED_COMPRESSION=OFF."};

/// Reads --timeout and --tool, and puts --environment into effect.
BackendContext enter_backend_context(const Arguments& arguments);

Codec codec_of(const Arguments& arguments);

/// Throws Error if a file of the `outputs` flags is one of the `inputs` flags, or is no plain file.
void check_outputs(const Arguments& arguments, const Strings& outputs, const Strings& inputs);

/// Replaces the file in one step, and creates its folder if need be.
void write_output(const fs::path& path, std::string_view bytes);

} // namespace clembed::generator
