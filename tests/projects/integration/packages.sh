#!/usr/bin/env bash
# A project outside the checkout builds from each CPack package, wherever it is unpacked.
source "$(dirname "$0")/../../support/helpers.sh"

need dpkg-deb dpkg-shlibdeps file
succeeds "$(dirname "$cmake")/cpack" --config "$CLEMBED_BINARY_DIR/CPackConfig.cmake" -B packages

mkdir archive
tar -xzf packages/clembed-*.tar.gz -C archive --strip-components=1
dpkg-deb --extract packages/clembed_*.deb deb
succeeds dpkg-deb --field packages/clembed_*.deb Depends
says libzstd-dev ocl-icd-opencl-dev libstdc++6

kernel src/answer.cl 42
project src <<'CMAKE'
add_opencl_kernels(k SOURCES answer.cl REQUIRED)
add_probe(k)
CMAKE

use_drivers oclgrind
for prefix in "$PWD/archive" "$PWD/deb/usr"; do
    # Neither the CMake files nor the headers may lead back to where the package was made.
    fails grep -rIlF -e "$checkout" -e "$CLEMBED_BINARY_DIR" "$prefix"
    rm -rf build
    CMAKE_PREFIX_PATH=$prefix succeeds configure
    succeeds build --verbose
    says "$prefix/bin/clembed" "$prefix/include"
    never_says "$CLEMBED_PREFIX"
    prints "answer embedded 42" build/k_probe
done
