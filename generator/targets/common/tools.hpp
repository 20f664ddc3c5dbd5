// The offline compilers' programs and libraries: where they are, and how they are run.
#pragma once

#include "system/scratch_directory.hpp"
#include "targets/common/backend.hpp"

namespace clembed::generator {

/// Throws Error unless --tool takes this name.
void check_tool_name(const std::string& name);

/// The path given with --tool, or else one found on PATH or in the usual folders; empty if there is none.
/// Throws Unsupported if the path that was given does not exist.
fs::path find_tool(const BackendContext& context, const std::string& name);

/// A private folder for one compilation. Tools run inside it and get relative names, so that their output
/// holds no path of this machine.
class Workspace {
public:
    explicit Workspace(const BackendContext& context) : context_(context) {}

    /// Throws Unsupported, with what to install, if it is missing.
    fs::path tool(const std::string& name) const;
    bool has_tool(const std::string& name) const { return !find_tool(context_, name).empty(); }

    /// The tool may fail. Throws Error if it does not finish in time.
    Outcome attempt(const std::string& name, const Strings& arguments) const;
    /// For a step after the text has compiled, whose failure is the tool's. Throws Unsupported.
    std::string run_tool(const std::string& name, const Strings& arguments) const;

    void write(const std::string& file, std::string_view bytes) const;
    std::string read(const std::string& file) const;
    bool has_file(const std::string& file) const { return fs::exists(directory_.path() / file); }

private:
    const BackendContext& context_;
    ScratchDirectory directory_;
};

Strings joined(Strings first, const Strings& second);

} // namespace clembed::generator
