// Images and samplers are 64-bit handles to LLVM, and opaque types to PTX and to the driver.
#pragma once

#include "backends/nvidia/clang/kernel_facts.hpp"

#include <map>

namespace clembed::generator {

/// From the name in PTX of each kernel's images and samplers to its type: .texref, .surfref or .samplerref.
using OpaqueArguments = std::map<std::string, std::string_view, std::less<>>;

OpaqueArguments opaque_arguments(const std::vector<KernelFacts>& kernels);

/// The declaration of the constant sampler with these CLK_* bits.
std::string sampler_declaration(std::uint32_t bits);

/// Gives these arguments their types, declares the constant samplers, and names each in the instructions that
/// use it. Throws Unsupported for a constant that is no sampler.
std::string with_opaque_types(std::string_view ptx, const OpaqueArguments& arguments);

} // namespace clembed::generator
