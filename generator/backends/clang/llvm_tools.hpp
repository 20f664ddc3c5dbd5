// LLVM's programs, which must all be of one release.
#pragma once

#include "backends/common/tools.hpp"

namespace clembed::generator {

inline constexpr std::uint32_t oldest_llvm = 15;

fs::path find_newest_clang(const Tool& tool, const BackendContext& context);

/// A Tool::search that finds the tool of the same LLVM release as clang.
fs::path find_with_clang(const Tool& tool, const BackendContext& context);

/// A library such as "amdgcn/bitcode", in the resource folder of the clang in use or under its prefix.
fs::path find_near_clang(std::string_view relative_path, const BackendContext& context);

/// The major releases of LLVM that a backend accepts when it searches for clang. Empty for all.
using Releases = std::vector<std::uint32_t>;

/// Returns the context with a path for clang: the user's, or else the newest of `releases` that has all
/// `tools`.
BackendContext with_complete_llvm(BackendContext context, const std::vector<const Tool*>& tools,
                                  const Releases& releases);

/// The context, and then one for each other clang-<n> that a backend may choose, newest first.
std::vector<BackendContext> with_each_llvm(const BackendContext& context);

/// Throws Unsupported, saying what to install, unless `release` is among `releases`.
void require_tested(const fs::path& clang, std::uint32_t release, const Releases& releases);

inline constexpr Tool clang_tool{"clang", "CLEMBED_CLANG", "clang 15 or newer", "", find_newest_clang};
inline constexpr Tool llvm_link_tool{"llvm-link", "CLEMBED_LLVM_LINK", "the llvm package of clang's release",
                                     "", find_with_clang};

} // namespace clembed::generator
