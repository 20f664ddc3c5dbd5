// What the commands share: Boost.Program_options set up one way, and the flags that several of them take.
#pragma once

#include "backends/common/backend.hpp"
#include "commands/command.hpp"

#include <boost/program_options.hpp>

namespace clembed::generator {

namespace po = boost::program_options;

/// A new list of flags, which has only --help.
po::options_description make_flags();

/// For add_options(): each stores a flag's value in a variable. `name` is the value's name in the help. Paths
/// are UTF-8.
po::typed_value<std::string>* text_into(std::string& text, const char* name);
po::typed_value<Strings>* texts_into(Strings& texts, const char* name);
po::typed_value<std::string>* path_into(fs::path& path, const char* name);
po::typed_value<Strings>* paths_into(std::vector<fs::path>& paths, const char* name);

/// --jobs.
void add_jobs_flag(po::options_description& flags, std::uint32_t& jobs);
/// --timeout and --environment. The variables are set as they are read.
void add_process_flags(po::options_description& flags, BackendContext& context);
/// --build-cache.
void add_build_cache_flag(po::options_description& flags, BackendContext& context);
/// --tool and --tool-folder.
void add_tool_flags(po::options_description& flags, BackendContext& context);
/// --no-compression.
void add_codec_flag(po::options_description& flags, Codec& codec);

/// A command's positional argument.
struct Operand {
    const char* name;
    fs::path& path;
    bool required = true;
};

/// Fills in the flags' variables, reading a word `@file` as that file's lines, and gives the options in their
/// order. After --help it prints the help and gives nothing. Throws Error.
std::optional<std::vector<po::option>> parse_flags(const Invocation& invocation,
                                                   const po::options_description& flags,
                                                   std::optional<Operand> operand = std::nullopt);

} // namespace clembed::generator
