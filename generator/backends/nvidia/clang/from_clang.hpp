// PTX without NVIDIA's driver, from clang and a library of built-in functions.
#pragma once

#include "backends/common/tools.hpp"

namespace clembed::generator {

/// The tools that make_clang_ptx_backend()'s backend needs.
std::vector<const Tool*> clang_ptx_tools();

/// Its blobs are all PTX, one for each reading of the text. `gpu` decides whether that PTX may have the
/// instructions for halfs.
std::unique_ptr<Backend> make_clang_ptx_backend(const Selector& selector, const BackendContext& context,
                                                Identity gpu);

} // namespace clembed::generator
