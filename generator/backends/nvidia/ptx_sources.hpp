// Where the PTX for `nvidia:` selectors comes from: a pack, else this machine's driver, else clang.
#pragma once

#include "backends/common/backend.hpp"

namespace clembed::generator {

/// Whether NVIDIA's own compiler made the blob's code, on whichever machine.
bool is_from_nvidia_compiler(const BlobInfo& blob);

/// PTX that is valid for all of the job's GPUs, with BlobInfo::route set. Clang gives one blob for each
/// Reading. `gpu` is an NVIDIA device of this machine. Throws as Backend::compile() does.
Product get_ptx(const Job& job, const std::optional<LocalDevice>& gpu, const BackendContext& context);

/// Like get_ptx(), but always from clang. The PTX has no instruction that the job's newest GPU lacks.
Product ptx_from_clang(const Job& job, const BackendContext& context);

} // namespace clembed::generator
