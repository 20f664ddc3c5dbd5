// Copies each kernel's metadata from the IR to the PTX, where the driver reads it for queries and launches.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator {

/// The lists have an entry for each argument, in the words of clGetKernelArgInfo.
struct KernelFacts {
    std::string name;
    Strings spaces;
    Strings accesses;
    Strings types;
    Strings base_types; ///< With typedefs resolved.
    Strings qualifiers;
    Strings names;             ///< Empty without -cl-kernel-arg-info.
    std::string required_size; ///< As "16,16,1", or empty.
    std::string attributes;    ///< As CL_KERNEL_ATTRIBUTES.
};

std::vector<KernelFacts> kernel_facts(const ir::Module& module);

/// Adds what clang leaves out of PTX: each kernel's required size, its attributes, and its arguments'
/// descriptions if they have names.
std::string with_kernel_facts(std::string ptx, const std::vector<KernelFacts>& kernels);

} // namespace clembed::generator
