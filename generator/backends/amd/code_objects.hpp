// Makes AMD code objects with clang, ROCm's device libraries and lld, which is what ROCm's driver runs too.
#pragma once

#include "backends/common/tools.hpp"

namespace clembed::generator {

/// clang, llvm-link, ld.lld and the device libraries.
std::vector<const Tool*> amd_tools();

/// The context with a clang whose release has the other tools. Throws Unsupported if any is missing.
BackendContext with_amd_tools(const BackendContext& context);

/// The processors that both clang and the device libraries know, such as "gfx90a".
Strings known_amd_processors(const BackendContext& context);

/// GPUs with equal keys can share one run of the front end.
Strings amd_front_end_key(const Job& job, const SelectedGpu& gpu);

/// Runs the front end for the job's first GPU, and the back end for each.
Product make_code_objects(const Job& job, const BackendContext& context);

} // namespace clembed::generator
