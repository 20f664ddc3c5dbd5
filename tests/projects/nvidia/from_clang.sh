#!/usr/bin/env bash
# PTX from clang: each family of built-ins compiles and assembles, and a gap is a warning with its remedy.
#
#   without_gpu families|gaps <clembed>
# shellcheck source=tests/support/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/common.sh"
clembed=$2
kernels=$repository/tests/by_hand/nvidia_gpu/kernels

"$clembed" tools >found
for tool in clang llvm-link; do
    ! grep -q "^$tool .*missing$" found || skip "the tool $tool"
done
clang=$(awk '$1 == "clang" { print $2 }' found)
for toolkit in "$CLEMBED_TEST_CUDA_12" "$CLEMBED_TEST_CUDA_13"; do
    [[ -x $toolkit/bin/ptxas ]] || skip "the CUDA toolkit in $toolkit"
done

# compile <file> <selector> <toolkit> <option>...
compile() {
    "$clembed" compile --namespace n --name k --source "$1" --cpp k.cpp --pack k.clpack --devices "$2" \
        "--tool=ptxas=$3/bin/ptxas" "${@:4}"
}

if [[ $1 == families ]]; then
    for file in exact groups images; do
        succeeds compile "$kernels/$file.cl" nvidia:sm_50 "$CLEMBED_TEST_CUDA_12" --required --option=-w
        omits .
    done
    succeeds compile "$kernels/mathematics.cl" nvidia:sm_90 "$CLEMBED_TEST_CUDA_13" --required --option=-w
    omits .
    exit
fi

# A toolkit without libdevice, whose ptxas keeps the PTX that it is given.
mkdir -p bare/bin
cat >bare/bin/ptxas <<SCRIPT
#!/bin/sh
for word; do case \$word in *.ptx) cp "\$word" "$work/seen.ptx" ;; esac; done
exec "$CLEMBED_TEST_CUDA_12/bin/ptxas" "\$@"
SCRIPT
chmod +x bare/bin/ptxas
libdevice=--tool=libdevice=$CLEMBED_TEST_CUDA_12/nvvm/libdevice/libdevice.10.bc

# kernel <body> <option>...
kernel() {
    echo "kernel void k(global float* x) { $1 }" >k.cl
    succeeds compile k.cl nvidia:sm_90 "$work/bare" "${@:2}"
}

# gives <pattern of PTX> <body> <option>...
gives() {
    kernel "$2" --required "$libdevice" "${@:3}"
    omits .
    succeeds cat seen.ptx
    says "$1"
}

gives __cudart_i2opi_f 'x[0] = sin(x[1]);'
gives 'sin.approx.ftz.f32' 'x[0] = sin(x[1]);' --option=-cl-fast-relaxed-math
gives 'div.full.f32' 'x[0] = sqrt(x[1]) / x[2];'
says 'sqrt.approx.f32'
gives 'div.rn.f32' 'x[0] = sqrt(x[1]) / x[2];' --option=-cl-fp32-correctly-rounded-divide-sqrt
says 'sqrt.rn.f32'
gives 'rcp.approx.ftz.f32' 'x[0] = 1 / atan(x[1]);' --option=-cl-denorms-are-zero
omits '(fma.rn|mul|add|abs).f32'
gives 'cvt.rni.f32.f32' 'x[0] = tgamma(x[1]);'
gives 'fma.rn.f32' 'float product = x[1] * x[2]; x[0] = product + x[3];'
gives 'mul.rn.f32' '_Pragma("OPENCL FP_CONTRACT OFF") x[0] = x[1] * x[2] + x[3];'
omits 'fma\.'
gives 'st.local' 'float sums[3] = {0}; for (int i = 0; i < x[0]; ++i) sums[(int)x[i]] += 1; x[0] = sums[1];'
omits '%SP[^L].*\]|st.*64'
gives 'activemask' 'uint mask; asm("activemask.b32 %0;" : "=r"(mask)); x[0] = mask;'

# GPUs from sm_53 on compute with halfs, and older ones get a PTX of their own.
halfs='_Pragma("OPENCL EXTENSION cl_khr_fp16 : enable") global half2* h = (global half2*)x; h[0] += h[1];'
gives 'add.*f16x2' "$halfs"
succeeds compile k.cl nvidia:all "$CLEMBED_TEST_CUDA_12" --required
omits .

# The search takes only a tested LLVM, and any other has to be named.
mkdir untested
printf '#!/bin/sh\n[ "$1" != -dumpversion ] || { echo 39.1.0; exit; }\nexec "%s" "$@"\n' "$clang" >untested/clang-39
chmod +x untested/clang-39
ln -s clang-39 untested/clang
ln -s "$(awk '$1 == "llvm-link" { print $2 }' found)" untested/llvm-link
kernel 'x[0] = 1;' --required --tool-folder=untested
PATH=/nowhere succeeds "$clembed" compile --namespace n --name k --source k.cl --cpp k.cpp --pack k.clpack \
    --devices nvidia:sm_90 "--tool=ptxas=$CLEMBED_TEST_CUDA_12/bin/ptxas" --tool-folder=untested
says 'no blob for nvidia:sm_90: .*clang is of LLVM 39, whose code .* has not been tested. .*15, 19, .*CLEMBED_CLANG'
kernel 'x[0] = 1;' --required --tool=clang=untested/clang

kernel 'x[0] = atomic_load((global atomic_int*)x);' "$libdevice" --option=-cl-std=CL2.0
says 'warning: k.cl gets no blob for nvidia:sm_90: .* lacks these built-in functions: atomic_load. Capture a pack'
kernel 'x[0] = 1;' --tool=libdevice=absent
says 'warning: k.cl gets no blob for nvidia:sm_90: the tool libdevice is not at absent. Install .*CLEMBED_LIBDEVICE'

if "$clembed" tools "--tool=ptxas=$work/bare/bin/ptxas" | grep -q '^libdevice .*missing$'; then
    kernel 'x[0] = sin(x[1]);'
    says 'warning: k.cl gets no blob for nvidia:sm_90: the tool libdevice is missing. Install .*CLEMBED_LIBDEVICE'
    kernel 'x[0] = sqrt(x[1]) + native_sin(x[2]);' --required
    omits .
fi
