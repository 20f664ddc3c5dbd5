// The part of <target>_typed.hpp for one program: a namespace with its types, and a class for each kernel.
#pragma once

#include "emit/host_types.hpp"

namespace clembed::generator {

/// `checks` is ProgramInfo::checks. `types` must have defined all that the kernels use.
std::string kernel_classes(std::string_view scope, const Signatures& kernels, Digest checks, HostTypes& types,
                           bool links_opencl);

} // namespace clembed::generator
