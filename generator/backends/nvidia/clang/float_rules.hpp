// How NVIDIA's driver compiles arithmetic under a program's options, and how to tell clang the same.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

struct FloatRules {
    bool relaxed = false; ///< sin, exp, division and their kin are the GPU's approximate instructions.
    bool flush = false;   ///< Denormal floats become zero.
    bool round_correctly = false; ///< Division and sqrt of floats are correctly rounded.
};

FloatRules float_rules(const Strings& options);

/// For each run of clang on OpenCL C.
Strings front_end_arguments(const FloatRules& rules);

/// For the run that makes PTX. With `fuse_freely`, any product may be fused with the sum that follows it.
Strings back_end_arguments(const FloatRules& rules, bool fuse_freely);

} // namespace clembed::generator
