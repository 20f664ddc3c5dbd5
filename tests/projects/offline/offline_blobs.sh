#!/usr/bin/env bash
# The kernels that an offline blob must have, and the code that Intel's driver takes.
source "$(dirname "$0")/../../support/helpers.sh"

need jq
need_tools clang llvm-link ld.lld rocm-device-libs ocloc

write src/k.cl 'struct blur_kernel { float weights[2]; };' \
    'struct blur_kernel make(float w) { struct blur_kernel k = {{w, 1}}; return k; }' \
    'kernel void blur(global float* out) { *out = make(*out).weights[0]; }'
project src <<<'add_opencl_kernels(k SOURCES k.cl DEVICES amd:gfx1030 intel:tgllp nvidia:sm_90)'

# This ocloc takes the option of newer releases.
# shellcheck disable=SC2016 # The script expands these itself.
write ocloc '#!/usr/bin/env bash' "echo \"\$*\" >>'$PWD/calls'" 'for word; do shift' \
    '[[ $word == -stateful_address_mode || $word == bindful ]] || set -- "$@" "$word"; done' \
    "exec '$(clembed tools | sed -n 's/^ocloc  *//p')' \"\$@\""
chmod +x ocloc
configure_and_build -DCLEMBED_OCLOC="$PWD/ocloc" -DCMAKE_PROGRAM_PATH="$CLEMBED_TEST_CUDA_12/bin"

clembed inspect --json build/libk.a >blobs.json
prints blur jq -r '[.programs[].blobs[].kernels[]] | unique[]' blobs.json
prints true jq '.programs[].blobs | length >= 2' blobs.json
succeeds grep -e '-exclude_ir -stateful_address_mode bindful' calls
