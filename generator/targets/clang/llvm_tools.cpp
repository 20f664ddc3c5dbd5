#include "targets/clang/llvm_tools.hpp"

namespace clembed::generator {

fs::path find_newest_clang(const Tool& /*tool*/, const BackendContext& context) {
    constexpr std::uint32_t newest_llvm = 24;
    fs::path path;
    for (std::uint32_t release = newest_llvm; path.empty() && release >= oldest_llvm; --release)
        path = program_on_path("clang-" + decimal(release), context);
    return path;
}

// Debian keeps a release in /usr/lib/llvm-<n>, and links to its programs as <name>-<n>.
fs::path find_with_clang(const Tool& tool, const BackendContext& context) {
    const fs::path clang = find_tool(clang_tool, context);
    if (clang.empty())
        return {};
    const fs::path folder = fs::canonical(clang).parent_path();
    if (fs::path beside = program_in(folder, tool.name); !beside.empty())
        return beside;
    const std::string release = folder.parent_path().filename().u8string();
    return starts_with(release, "llvm-") ? program_on_path(cat({tool.name, release.substr(4)}), context)
                                         : fs::path();
}

} // namespace clembed::generator
