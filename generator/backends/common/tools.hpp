// The offline compilers' programs and libraries: where they are, and how they are run.
#pragma once

#include "backends/common/backend.hpp"
#include "system/scratch_directory.hpp"

namespace clembed::generator {

/// A program or a library file that a backend needs.
struct Tool {
    std::string_view name;
    std::string_view variable; ///< The CMake variable that gives its path.
    std::string_view package;  ///< What to install.
    std::string_view places{}; ///< Space-separated paths to try if it is not on PATH.
    /// An optional search that comes before PATH. It gives an empty path if it finds nothing.
    fs::path (*search)(const Tool& tool, const BackendContext& context) = nullptr;
};

/// The path given with --tool, or else one that a search finds; empty if there is none. Throws Unsupported if
/// the path that was given does not exist.
fs::path find_tool(const Tool& tool, const BackendContext& context);

/// Throws one Unsupported that names each of the tools that is missing, and what to install.
void require_tools(const std::vector<const Tool*>& tools, const BackendContext& context);

/// The first of Tool::places that exists; empty if none does.
fs::path usual_place_of(const Tool& tool);

/// These give an empty path if there is no such program.
fs::path program_in(const fs::path& folder, std::string_view name);
fs::path program_on_path(std::string_view name, const BackendContext& context);

/// A private folder for one compilation. Tools run inside it and get relative names, so that their output
/// holds no path of this machine.
class Workspace {
public:
    explicit Workspace(const BackendContext& context) : context_(context) {}

    /// A new folder with the same tools, for another thread.
    Workspace another() const { return Workspace(context_); }

    /// Throws Unsupported, with what to install, if it is missing.
    fs::path path_of(const Tool& tool) const;
    bool has_tool(const Tool& tool) const { return !find_tool(tool, context_).empty(); }

    /// Runs the tool, and returns even if it exits with a failure. Throws Error if it does not finish in
    /// time, and Unsupported if it crashes.
    Outcome attempt(const Tool& tool, const Strings& arguments) const;
    /// Runs the tool, and returns its output. A failure throws Unsupported, so this is for steps that cannot
    /// fail through an error in the user's text.
    std::string run_tool(const Tool& tool, const Strings& arguments) const;

    void write(const std::string& file, std::string_view bytes) const;
    std::string read(const std::string& file) const;
    bool has_file(const std::string& file) const { return fs::exists(directory_.path() / file); }

private:
    const BackendContext& context_;
    ScratchDirectory directory_;
};

} // namespace clembed::generator
