#include "backends/clang/installed_clang.hpp"

#include "backends/clang/llvm_tools.hpp"

#include <map>
#include <mutex>

namespace clembed::generator {
namespace {

// The answer's last line is the folder. Most have a line like "Debian clang version 15.0.6" too, which saves
// a second question.
InstalledClang ask_clang(const Workspace& workspace) {
    const std::string clang = workspace.path_of(clang_tool).u8string();
    const std::string output = workspace.run_tool(clang_tool, {"-v", "-print-resource-dir"});
    const std::string_view answer = trim(output);
    constexpr std::string_view words = "clang version ";
    const std::size_t at = answer.find(words);
    const std::uint32_t release = at != answer.npos
                                      ? leading_number(answer.substr(at + words.size()))
                                      : leading_number(workspace.run_tool(clang_tool, {"-dumpversion"}));
    if (release < oldest_llvm)
        throw Unsupported({Cause::Kind::missing_tool, "clang 15 or newer"},
                          cat({clang, " is older than clang 15. Install a newer one, or give its path with ",
                               "CLEMBED_CLANG or --tool clang=<path>"}));
    const fs::path header = fs::u8path(answer.substr(answer.rfind('\n') + 1)) / "include/opencl-c.h";
    if (!fs::exists(header))
        throw Unsupported({Cause::Kind::missing_tool, "clang's headers"},
                          cat({clang, " lacks its header ", header.u8string(), ". Install clang again"}));
    return {release, BuiltInHeader(read_file(header))};
}

} // namespace

const InstalledClang& installed_clang(const Workspace& workspace) {
    static std::mutex mutex;
    static std::map<fs::path, InstalledClang> known;
    const fs::path path = workspace.path_of(clang_tool);
    const std::lock_guard lock(mutex);
    if (known.count(path) == 0)
        known.emplace(path, ask_clang(workspace));
    return known.at(path);
}

} // namespace clembed::generator
