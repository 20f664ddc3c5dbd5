// PTX to machine code through the linker inside NVIDIA's driver, which needs no CUDA toolkit.
#pragma once

#include "core/model/identity.hpp"
#include "system/base.hpp"

namespace clembed::generator {

/// `options` are the program's OpenCL build options. Throws Error.
std::string link_cubin(std::string_view ptx, const Identity& device, std::string_view options);

} // namespace clembed::generator
