#!/usr/bin/env bash
# The runtime predicts the macro of each extension that these drivers list, and their compilers agree.
#
#   macros.sh intel_22|intel_current|rocm <clembed_macro_predictions>
source "$(dirname "$0")/gpus.sh"

for gpu in "${some_gpus[@]}"; do
    use_drivers "$gpu"
    succeeds "$2"
    has_line '^"" unknown: $'
    # ROCm's compiler defines that one without a value.
    has_line '^"-cl-std=CL2.0" unknown: (cl_khr_depth_images)?$'
done
