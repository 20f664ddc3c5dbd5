#include "backends/clang/llvm_tools.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::uint32_t newest_llvm = 40;

// The number in "clang-19", "llvm-19" or "19.1.7"; 0 if there is none.
std::uint32_t release_in(const fs::path& path) {
    const std::string name = path.filename().u8string();
    return leading_number(name.substr(name.rfind('-') + 1));
}

// Debian keeps a release in /usr/lib/llvm-<n>/bin, and links to its programs as <name>-<n>. Conda has both
// forms of name in one folder.
fs::path program_of_release(const fs::path& clang, std::string_view name, const BackendContext& context) {
    const fs::path program = fs::canonical(clang);
    const fs::path folder = program.parent_path();
    const std::uint32_t release =
        release_in(program) != 0 ? release_in(program) : release_in(folder.parent_path());
    const std::string numbered = cat({name, "-", decimal(release)});
    for (const fs::path& path :
         {program_in(folder, numbered), program_in(folder, name), program_on_path(numbered, context)})
        if (!path.empty())
            return path;
    return {};
}

bool is_among(const Releases& releases, std::uint32_t release) {
    return releases.empty() || std::find(releases.begin(), releases.end(), release) != releases.end();
}

// The newest clang-<n> among `releases` that has all these tools. If none has, the newest anyway.
fs::path best_clang(const BackendContext& context, const std::vector<const Tool*>& tools,
                    const Releases& releases) {
    fs::path newest;
    for (std::uint32_t release = newest_llvm; release >= oldest_llvm; --release) {
        if (!is_among(releases, release))
            continue;
        fs::path clang = program_on_path("clang-" + decimal(release), context);
        if (clang.empty())
            continue;
        BackendContext with_clang = context;
        with_clang.tools.insert_or_assign(std::string(clang_tool.name), clang);
        // PATH does not count, since a program there may be of another release.
        const auto is_there = [&](const Tool* tool) {
            return context.tools.count(std::string(tool->name)) != 0 ||
                   !tool->search(*tool, with_clang).empty() || !usual_place_of(*tool).empty();
        };
        if (std::all_of(tools.begin(), tools.end(), is_there))
            return clang;
        if (newest.empty())
            newest = std::move(clang);
    }
    return newest;
}

} // namespace

fs::path find_newest_clang(const Tool& /*tool*/, const BackendContext& context) {
    return best_clang(context, {&llvm_link_tool}, {});
}

BackendContext with_complete_llvm(BackendContext context, const std::vector<const Tool*>& tools,
                                  const Releases& releases) {
    if (const fs::path clang = best_clang(context, tools, releases); !clang.empty())
        context.tools.emplace(clang_tool.name, clang);
    return context;
}

std::vector<BackendContext> with_each_llvm(const BackendContext& context) {
    std::vector<BackendContext> contexts{context};
    for (std::uint32_t release = newest_llvm; release >= oldest_llvm; --release)
        if (fs::path clang = program_on_path("clang-" + decimal(release), context); !clang.empty())
            contexts.emplace_back(context).tools.emplace(clang_tool.name, std::move(clang));
    return contexts;
}

void require_tested(const fs::path& clang, std::uint32_t release, const Releases& releases) {
    if (is_among(releases, release))
        return;
    Strings names;
    for (const std::uint32_t tested : releases)
        names.push_back(decimal(tested));
    throw Unsupported(
        {Cause::Kind::missing_tool, "a tested release of clang"},
        cat({clang.u8string(), " is of LLVM ", decimal(release),
             ", whose code for these GPUs has not been tested. Install one of the releases ",
             join(names, ", "), ", or choose this one with CLEMBED_CLANG or --tool clang=<path>"}));
}

fs::path find_with_clang(const Tool& tool, const BackendContext& context) {
    const fs::path clang = find_tool(clang_tool, context);
    return clang.empty() ? clang : program_of_release(clang, tool.name, context);
}

fs::path find_near_clang(std::string_view relative_path, const BackendContext& context) {
    const fs::path clang = find_tool(clang_tool, context);
    if (clang.empty())
        return {};
    const fs::path prefix = fs::canonical(clang).parent_path().parent_path();
    const std::uint32_t release = release_in(fs::canonical(clang));
    std::vector<fs::path> folders;
    std::error_code missing;
    for (const fs::directory_entry& resources : fs::directory_iterator(prefix / "lib/clang", missing))
        if (release == 0 || release_in(resources.path()) == release)
            folders.insert(folders.end(), {resources.path() / "lib", resources.path()});
    folders.insert(folders.end(), {prefix / "lib", prefix / "share", prefix});
    for (const fs::path& folder : folders)
        if (fs::exists(folder / relative_path, missing))
            return folder / relative_path;
    return {};
}

} // namespace clembed::generator
