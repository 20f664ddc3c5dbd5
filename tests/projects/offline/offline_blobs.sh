#!/usr/bin/env bash
# The kernels that an offline blob must have, and the code that Intel's driver takes.
source "$(dirname "$0")/../../support/helpers.sh"

need jq
need_tools clang llvm-link ld.lld rocm-device-libs ocloc

write src/k.cl 'struct blur_kernel { float weights[2]; };' \
    'struct blur_kernel make(float w) { struct blur_kernel k = {{w, 1}}; return k; }' \
    'kernel void blur(global float* out) { *out = make(*out).weights[0]; }'
project src <<<'add_opencl_kernels(k SOURCES k.cl DEVICES amd:gfx1030 intel:tgllp nvidia:sm_90)'

# This ocloc takes the option of newer releases, and their name for Xe3. Its code is as old as the real one's.
# shellcheck disable=SC2016 # The script expands these itself.
write ocloc '#!/usr/bin/env bash' "echo \"\$*\" >>'$PWD/calls'" '[[ $2 != --help ]] || echo -stateful_address_mode' \
    'for word; do shift; [[ $word != 30.0.4 ]] || word=12.0.0' \
    '[[ $word == -stateful_address_mode || $word == bindful ]] || set -- "$@" "$word"; done' \
    "exec '$(clembed tools | sed -n 's/^ocloc  *//p')' \"\$@\""
chmod +x ocloc
configure_and_build -DCLEMBED_OCLOC="$PWD/ocloc" -DCMAKE_PROGRAM_PATH="$CLEMBED_TEST_CUDA_12/bin"

clembed inspect --json build/libk.a >blobs.json
prints blur jq -r '[.programs[].blobs[].kernels[]] | unique[]' blobs.json
prints true jq '.programs[].blobs | length >= 2' blobs.json
succeeds grep -e '-exclude_ir -stateful_address_mode bindful' calls

# The driver for Xe3 expects code of ze_info 1.61 or later.
cp src/k.cl .
succeeds compile --devices intel:ptl-h --tool=ocloc="$PWD/ocloc"
says "no blob for intel:ptl-h: this compiler's code for Xe3 has an outdated caching policy"
