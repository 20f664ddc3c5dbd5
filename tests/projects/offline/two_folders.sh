#!/usr/bin/env bash
# Two checkouts in different folders give the same library, byte for byte, from offline targets and a pack.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind
need_compilers spirv amd intel nvidia
PATH=$CLEMBED_TEST_CUDA_12/bin:$PATH
offline=$checkout/tests/drivers/offline

succeeds clembed compile --namespace kernels --name launch --source "$offline/kernels/launch.cl" \
    --devices none --cpp launch.cpp --pack launch.clpack
succeeds clembed capture launch.clpack -o captured.clpack

for folder in one 'a/deeper folder'; do
    mkdir -p "$folder/temporary"
    cp "$checkout"/tests/projects/offline/release/CMakeLists.txt "$offline"/kernels/{numbers.*,launch.cl,native.cl} \
        captured.clpack "$folder"
    succeeds "$cmake" -S "$folder" -B "$folder/build" -DCMAKE_BUILD_TYPE=Release -DPACK=captured.clpack
    TMPDIR=$PWD/$folder/temporary succeeds "$cmake" --build "$folder/build"
    has_no_line warning
done
for file in libkernels.a kernels.clpack; do
    succeeds cmp one/build/$file "a/deeper folder/build/$file"
done

succeeds clembed inspect one/build/libkernels.a
for content in 'AMD code object' 'Intel zebin' SPIR-V 'driver binary' cubin PTX; do
    has_line "^kernels::[a-z]+ +$content "
done
