#!/usr/bin/env bash
# Two checkouts in different folders give the same library, byte for byte, from offline targets and a pack.
#
#   two_folders <cmake> <clembed's build folder>
# shellcheck source=tests/support/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/common.sh"
cmake=$1
offline=$repository/tests/drivers/offline

succeeds "$cmake" --install "$2" --prefix prefix
succeeds prefix/bin/clembed compile --namespace kernels --name launch --source "$offline/kernels/launch.cl" \
    --devices none --cpp launch.cpp --pack launch.clpack
succeeds prefix/bin/clembed capture launch.clpack -o captured.clpack

for folder in one 'a/deeper folder'; do
    mkdir -p "$folder/temporary"
    cp "$repository"/tests/projects/offline/release/CMakeLists.txt "$offline"/kernels/{numbers.*,launch.cl,native.cl} \
        captured.clpack "$folder"
    succeeds "$cmake" -S "$folder" -B "$folder/build" -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_BUILD_TYPE=Release \
        -DPACK=captured.clpack
    TMPDIR=$work/$folder/temporary succeeds "$cmake" --build "$folder/build"
    omits warning
done
for file in libkernels.a kernels.clpack; do
    succeeds cmp one/build/$file "a/deeper folder/build/$file"
done

succeeds prefix/bin/clembed inspect one/build/libkernels.a
for content in 'AMD code object' 'Intel zebin' SPIR-V 'driver binary' cubin PTX; do
    says "^kernels::[a-z]+ +$content "
done
