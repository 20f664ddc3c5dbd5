#include "backends/nvidia/clang/float_rules.hpp"

namespace clembed::generator {

FloatRules float_rules(const Strings& options) {
    FloatRules rules;
    rules.relaxed =
        contains(options, "-cl-fast-relaxed-math") || contains(options, "-cl-unsafe-math-optimizations");
    rules.flush = rules.relaxed || contains(options, "-cl-denorms-are-zero");
    rules.round_correctly = contains(options, "-cl-fp32-correctly-rounded-divide-sqrt");
    return rules;
}

Strings front_end_arguments(const FloatRules& rules) {
    Strings arguments{"-ffp-contract=fast"};
    if (rules.flush)
        arguments = joined(arguments, {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign"});
    return arguments;
}

Strings back_end_arguments(const FloatRules& rules, bool fuse_freely) {
    // The levels of division are div.approx, div.full and div.rn.
    const int division = rules.round_correctly ? 2 : rules.relaxed ? 0 : 1;
    Strings arguments{"-mllvm", "-nvptx-prec-divf32=" + decimal(division)};
    if (fuse_freely)
        arguments = joined(arguments, {"-mllvm", "-nvptx-fma-level=2"});
    return arguments;
}

} // namespace clembed::generator
