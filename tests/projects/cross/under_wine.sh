#!/usr/bin/env bash
# Cross builds for Windows, with MinGW, and what they give under Wine on PoCL. This is one test, since each part
# uses what the one before it has compiled.
#
#   under_wine <cmake> <clembed>
# shellcheck source=tests/support/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/common.sh"
# shellcheck source=tests/support/wine.sh
source "$repository/tests/support/wine.sh"
cmake=$1
clembed=$2
quick=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

for program in $mingw gendef wine ninja; do
    command -v "$program" >/dev/null || skip "$program"
done
! command -v clembed >/dev/null || skip "a PATH without an installed clembed"

prepare_root() {
    export WINDOWS_ROOT=$work/root
    prepare_windows_root
    # As in an SDK's environment. A build for this machine must not obey them.
    export CXX=$mingw CMAKE_TOOLCHAIN_FILE=$repository/tests/projects/cross/mingw.cmake
}

configure_subproject() {
    "$cmake" -G Ninja -S "$repository/tests/projects/cross/subproject" -B 'sub project' "${quick[@]}" \
        -DCLEMBED_COMPRESSION=OFF -DCLEMBED_INSTALL=ON -DCLEMBED_WARNINGS_AS_ERRORS=ON "$@"
}

build_a_generator_on_the_side() {
    fails configure_subproject -DCLEMBED_HOST_ARGUMENTS=-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
    says 'Boost.Program_options is missing'
    says 'could not be built for the build machine.*CLEMBED_GENERATOR'

    succeeds configure_subproject \
        -DCLEMBED_HOST_ARGUMENTS="$(printf '%s;' "${quick[@]}")-DCMAKE_DISABLE_FIND_PACKAGE_Boost=OFF"
    succeeds "$cmake" --build 'sub project'
    succeeds 'sub project/clembed_host/bin/clembed' inspect 'sub project/libkernels.a'
    says '^kernels::saxpy +source '

    succeeds configure_subproject
    succeeds "$cmake" --build 'sub project'
    says 'no work to do'
    succeeds "$cmake" --install 'sub project' --prefix root
}

configure_example() {
    "$cmake" -G Ninja -S "$repository/example/basic" -B basic "${quick[@]}" -DCMAKE_PREFIX_PATH="$WINDOWS_ROOT" \
        -DCMAKE_CXX_FLAGS='-Wall -Wextra -Wpedantic -Werror' "$@"
}

# The installed package has no sources to build a generator from.
find_an_installed_generator() {
    mkdir older broken right
    printf '#!/bin/sh\necho clembed 0.0.1\n' >older/clembed
    printf '#!/bin/sh\nexit 126\n' >broken/clembed
    chmod +x older/clembed broken/clembed
    ln -s "$clembed" right/clembed
    PATH=$work/older:$work/broken:$PATH fails configure_example
    says "needs a $("$clembed" --version) that runs on the build machine"
    says 'older/clembed is clembed 0.0.1. .*broken/clembed does not run here. .*CLEMBED_GENERATOR'
    PATH=$work/older:$work/broken:$work/right:$PATH succeeds configure_example
    says "using the generator $work/right/clembed"
}

# runs_as <origin>
runs_as() {
    succeeds "$cmake" --build basic
    CLEMBED_LOG=1 succeeds wine basic/basic.exe
    says "^clembed: saxpy: $1 "
    says "^clembed: blur: $1 "
    says 'All results are correct'
}

native_means_no_device_unless_told() {
    runs_as source
    says 'blobs: none was embedded'
    succeeds configure_example -DCLEMBED_CROSS_NATIVE=ON -DCLEMBED_GENERATOR="$clembed"
    omits 'using the generator'
    runs_as embedded
}

# Only the generator's files for Windows are tried here. The script `windows` builds it as a whole.
try_the_generators_windows_files() {
    local flags=(-std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -DCL_TARGET_OPENCL_VERSION=120
        -isystem root/include -isystem libraries -I "$repository/generator" -I "$repository/runtime/src")
    mkdir libraries
    ln -s /usr/include/{boost,nlohmann} libraries
    grep -rlw _WIN32 "$repository/generator" | sed 's/.*/#include "&"/' >conditional.cpp
    succeeds "$mingw" "${flags[@]}" -fsyntax-only conditional.cpp
    succeeds "$mingw" "${flags[@]}" -include system/process_windows.cpp -include system/cleanup.cpp \
        "$repository/tests/projects/cross/processes.cpp" \
        -static -Lroot/lib -lclembed_runtime -lOpenCL -o processes.exe
    succeeds wine processes.exe
}

prepare_root
build_a_generator_on_the_side
find_an_installed_generator
start_wine
native_means_no_device_unless_told
try_the_generators_windows_files
