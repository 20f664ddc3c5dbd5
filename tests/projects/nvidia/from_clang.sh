#!/usr/bin/env bash
# PTX from clang: each family of built-ins compiles and assembles, and a gap is a warning with its remedy.
#
#   from_clang.sh families|gaps
source "$(dirname "$0")/../../support/helpers.sh"
kernels=$checkout/tests/by_hand/nvidia_gpu/kernels

need_tools clang llvm-link
need_both_ptxas

# compile_file <file> <selector> <toolkit> <option>...
compile_file() {
    clembed compile --namespace n --name k --source "$1" --cpp k.cpp --pack k.clpack --devices "$2" \
        "--tool=ptxas=$3/bin/ptxas" "${@:4}"
}

if [[ $1 == families ]]; then
    for file in exact groups images; do
        succeeds compile_file "$kernels/$file.cl" nvidia:sm_50 "$CLEMBED_TEST_CUDA_12" --required --option=-w
        is_silent
    done
    succeeds compile_file "$kernels/mathematics.cl" nvidia:sm_90 "$CLEMBED_TEST_CUDA_13" --required --option=-w
    is_silent
    exit
fi

# A toolkit without libdevice, whose ptxas keeps the PTX that it is given.
mkdir -p bare/bin
cat >bare/bin/ptxas <<SCRIPT
#!/bin/sh
for word; do case \$word in *.ptx) cp "\$word" "$PWD/seen.ptx" ;; esac; done
exec "$CLEMBED_TEST_CUDA_12/bin/ptxas" "\$@"
SCRIPT
chmod +x bare/bin/ptxas
libdevice=--tool=libdevice=$CLEMBED_TEST_CUDA_12/nvvm/libdevice/libdevice.10.bc

# compile_body <body> <option>...
compile_body() {
    echo "kernel void k(global float* x) { $1 }" >k.cl
    succeeds compile_file k.cl nvidia:sm_90 "$PWD/bare" "${@:2}"
}

# gives <pattern of PTX> <body> <option>...
gives() {
    compile_body "$2" --required "$libdevice" "${@:3}"
    is_silent
    succeeds cat seen.ptx
    has_line "$1"
}

gives __cudart_i2opi_f 'x[0] = sin(x[1]);'
gives 'sin.approx.ftz.f32' 'x[0] = sin(x[1]);' --option=-cl-fast-relaxed-math
gives 'div.full.f32' 'x[0] = sqrt(x[1]) / x[2];'
has_line 'sqrt.approx.f32'
gives 'div.rn.f32' 'x[0] = sqrt(x[1]) / x[2];' --option=-cl-fp32-correctly-rounded-divide-sqrt
has_line 'sqrt.rn.f32'
gives 'rcp.approx.ftz.f32' 'x[0] = 1 / atan(x[1]);' --option=-cl-denorms-are-zero
has_no_line '(fma.rn|mul|add|abs).f32'
gives 'cvt.rni.f32.f32' 'x[0] = tgamma(x[1]);'
gives 'fma.rn.f32' 'float product = x[1] * x[2]; x[0] = product + x[3];'
gives 'mul.rn.f32' '_Pragma("OPENCL FP_CONTRACT OFF") x[0] = x[1] * x[2] + x[3];'
has_no_line 'fma\.'
gives 'st.local' 'float sums[3] = {0}; for (int i = 0; i < x[0]; ++i) sums[(int)x[i]] += 1; x[0] = sums[1];'
has_no_line '%SP[^L].*\]|st.*64'
gives 'activemask' 'uint mask; asm("activemask.b32 %0;" : "=r"(mask)); x[0] = mask;'

# GPUs from sm_53 on compute with halfs, and older ones get a PTX of their own.
halfs='_Pragma("OPENCL EXTENSION cl_khr_fp16 : enable") global half2* h = (global half2*)x; h[0] += h[1];'
gives 'add.*f16x2' "$halfs"
succeeds compile_file k.cl nvidia:all "$CLEMBED_TEST_CUDA_12" --required
is_silent

# The search takes only a tested LLVM, and any other has to be named.
mkdir untested
# shellcheck disable=SC2016 # They are the new script's variables.
printf '#!/bin/sh\n[ "$1" != -v ] || echo clang version 39.1.0\nexec "%s" "$@"\n' "${tools[clang]}" \
    >untested/clang-39
chmod +x untested/clang-39
ln -s clang-39 untested/clang
ln -s "${tools[llvm-link]}" untested/llvm-link
compile_body 'x[0] = 1;' --required --tool-folder=untested
PATH=$CLEMBED_PREFIX/bin succeeds compile --devices nvidia:sm_90 \
    "--tool=ptxas=$CLEMBED_TEST_CUDA_12/bin/ptxas" --tool-folder=untested
has_line 'no blob for nvidia:sm_90: .*clang-39 is of LLVM 39, whose code .* has not been tested. .*15, 19, .*CLEMBED_CLANG'
compile_body 'x[0] = 1;' --required --tool=clang=untested/clang

compile_body 'x[0] = atomic_load((global atomic_int*)x);' "$libdevice" --option=-cl-std=CL2.0
has_line 'warning: k.cl gets no blob for nvidia:sm_90: .* lacks these built-in functions: atomic_load. Capture a pack'
compile_body 'x[0] = 1;' --tool=libdevice=absent
has_line 'warning: k.cl gets no blob for nvidia:sm_90: the tool libdevice is not at absent. Install .*CLEMBED_LIBDEVICE'

if clembed tools "--tool=ptxas=$PWD/bare/bin/ptxas" | grep -q '^libdevice .*missing$'; then
    compile_body 'x[0] = sin(x[1]);'
    has_line 'warning: k.cl gets no blob for nvidia:sm_90: the tool libdevice is missing. Install .*CLEMBED_LIBDEVICE'
    compile_body 'x[0] = sqrt(x[1]) + native_sin(x[2]);' --required
    is_silent
fi
