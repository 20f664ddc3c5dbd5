#!/usr/bin/env bash
# outdated_packs.sh <case>: packs that earlier releases wrote. A blob that may be wrong is made again or passed over.
source "$(dirname "$0")/../../support/helpers.sh"

mkdir src
cp "$checkout"/tests/fixtures/no-revisions/* src

# In that pack, the text's own convert_pixel became a built-in, and the kernel gives 3.
spirv() {
    use_drivers intel
    project src <<'CMAKE'
add_opencl_kernels(k SOURCES pixel.cl DEVICES none PREBUILT spirv.clpack ${ARGUMENTS})
add_probe(k)
CMAKE
    configure_and_build -DCLEMBED_CLANG=/absent
    says 'warning:' 'spirv.clpack is outdated for pixel.cl' 'corrected how it makes SPIR-V' 'the tool clang'
    prints 'pixel source 765' build/k_probe
    succeeds configure -DARGUMENTS=REQUIRED
    fails build
    says 'Remove REQUIRED, or capture the pack again'

    succeeds "$CXX" "$checkout"/tests/support/hosts/{main,values}.cpp -lOpenCL -o plain
    local text
    text="$(head -n 1 src/pixel.cl)|convert_pixel(get_global_id(0) + 3.f)"
    prints '765, 765' clembed run --pack src/spirv.clpack ./plain "$text" "$text"
    says_once 'warning: a blob of a pack is not used: it may be wrong'
    says '0 served, 2 compiled'

    succeeds clembed tools
    ! grep -qE '^(clang|llvm-spirv) missing' "$output" || skip 'clang and llvm-spirv'
    configure_and_build -DCLEMBED_CLANG=
    never_says warning
    succeeds build/k_probe
    has_line '^pixel il '
    succeeds clembed inspect build/k_probe
    never_says OUTDATED
}

# holds <pack> <blobs> <flag>...: a build with that pack and no device embeds these.
holds() {
    succeeds clembed compile --namespace k --name value --source src/value.cl --cpp value.cpp --pack value.clpack \
        --devices none --prebuilt "src/$1.clpack" "${@:3}"
    mv "$output" messages
    succeeds "$CXX" -std=c++17 -c "-I$CLEMBED_PREFIX/include" -DCL_TARGET_OPENCL_VERSION=120 value.cpp
    succeeds clembed inspect value.o
    never_says OUTDATED
    [[ $(awk '/^k::value / && $2 != "no" { print $2 }' "$output" | xargs) == "$2" ]] || fail "it does not hold: $2"
    cat messages >>"$output"
}

gpus() {
    local pack ptxas=$CLEMBED_TEST_CUDA_12/bin/ptxas
    local no_tools=(--tool=clang=/absent --tool=ptxas=/absent --tool=ocloc=/absent)
    holds ocloc Intel --required "${no_tools[@]}"
    never_says warning
    holds nvidia-ptxas 'cubin PTX' --required "${no_tools[@]}"
    never_says warning
    for pack in amd nvidia-clang nvidia-clang-0.1; do
        succeeds clembed inspect "src/$pack.clpack"
        has_line '^k::value +OUTDATED '
        holds "$pack" '' "${no_tools[@]}"
        says "$pack.clpack is outdated for value.cl" 'It cannot be made again here'
    done
    # NVIDIA's own PTX still serves the GPU, so REQUIRED is met.
    for pack in nvidia-native nvidia-native-0.1 nvidia-linker; do
        holds "$pack" PTX --required "${no_tools[@]}"
        says 'warning:' 'corrected how it makes cubins' ptxas
    done

    [[ -x $ptxas ]] || skip ptxas
    for pack in nvidia-native nvidia-native-0.1 nvidia-linker; do
        holds "$pack" 'cubin PTX' --required --tool=clang=/absent "--tool=ptxas=$ptxas"
        says 'PTX from a pack, compiled by driver 580.178.04, assembled by ptxas 12'
        never_says warning
    done
    for pack in nvidia-clang nvidia-clang-0.1; do
        holds "$pack" 'cubin PTX' --required "--tool=ptxas=$ptxas" \
            "--tool=libdevice=$CLEMBED_TEST_CUDA_12/nvvm/libdevice/libdevice.10.bc"
        never_says warning
    done
    holds amd AMD --required
    never_says warning
}

"$1"
