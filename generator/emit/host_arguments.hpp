// What the C and the C++ form of a typed kernel have in common.
#pragma once

#include "typed/signatures.hpp"

namespace clembed::generator {

/// An identifier for each argument. One without a name is `argument_<index>`.
Strings argument_names(const KernelSignature& kernel);

/// `cl_mem`, `cl_sampler` or `cl_command_queue`, for an argument that takes an OpenCL object.
const char* handle_type(const Argument& argument);

/// The kernel's declaration in OpenCL C, as a comment.
std::string declaration_comment(const KernelSignature& kernel);

} // namespace clembed::generator
