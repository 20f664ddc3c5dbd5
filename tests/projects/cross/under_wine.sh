#!/usr/bin/env bash
# Cross builds for Windows, with MinGW, and what they give under Wine on PoCL. This is one test, since each part
# uses what the one before it has compiled.

# The builds must find neither this machine's package nor its generator, until a step names the latter.
clembed=$CLEMBED_PREFIX/bin/clembed
unset CLEMBED_PREFIX
source "$(dirname "$0")/../../support/helpers.sh"
# shellcheck source=tests/support/shell/wine.sh
source "$support/shell/wine.sh"
cd "$scratch"
use_drivers pocl
quick=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

need $mingw gendef wine ninja
! command -v clembed >/dev/null || skip "a PATH without an installed clembed"

prepare_root() {
    export WINDOWS_ROOT=$scratch/root
    prepare_windows_root
    # As in an SDK's environment. A build for this machine must not obey them.
    export CXX=$mingw CMAKE_TOOLCHAIN_FILE=$checkout/tests/projects/cross/mingw.cmake
}

configure_subproject() {
    "$cmake" -G Ninja -S "$checkout/tests/projects/cross/subproject" -B 'sub project' "${quick[@]}" \
        -DCLEMBED_COMPRESSION=OFF -DCLEMBED_INSTALL=ON -DCLEMBED_WARNINGS_AS_ERRORS=ON "$@"
}

build_a_generator_on_the_side() {
    fails configure_subproject -DCLEMBED_HOST_ARGUMENTS=-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
    has_line 'Boost.Program_options is missing'
    has_line 'could not be built for the build machine.*CLEMBED_GENERATOR'

    succeeds configure_subproject \
        -DCLEMBED_HOST_ARGUMENTS="$(printf '%s;' "${quick[@]}")-DCMAKE_DISABLE_FIND_PACKAGE_Boost=OFF"
    succeeds "$cmake" --build 'sub project'
    succeeds 'sub project/clembed_host/bin/clembed' inspect 'sub project/libkernels.a'
    has_line '^kernels::saxpy +source '

    succeeds configure_subproject
    succeeds "$cmake" --build 'sub project'
    has_line 'no work to do'
    succeeds "$cmake" --install 'sub project' --prefix root
}

configure_example() {
    "$cmake" -G Ninja -S "$checkout/example/basic" -B basic "${quick[@]}" -DCMAKE_PREFIX_PATH="$WINDOWS_ROOT" \
        -DCMAKE_CXX_FLAGS='-Wall -Wextra -Wpedantic -Werror' "$@"
}

# The installed package has no sources to build a generator from.
find_an_installed_generator() {
    mkdir older broken right
    printf '#!/bin/sh\necho clembed 0.0.1\n' >older/clembed
    printf '#!/bin/sh\nexit 126\n' >broken/clembed
    chmod +x older/clembed broken/clembed
    ln -s "$clembed" right/clembed
    PATH=$scratch/older:$scratch/broken:$PATH fails configure_example
    has_line "needs a $("$clembed" --version) that runs on the build machine"
    has_line 'older/clembed is clembed 0.0.1. .*broken/clembed does not run here. .*CLEMBED_GENERATOR'
    PATH=$scratch/older:$scratch/broken:$scratch/right:$PATH succeeds configure_example
    has_line "using the generator $scratch/right/clembed"
}

# runs_as <origin>
runs_as() {
    succeeds "$cmake" --build basic
    basic_runs_from "$1" wine basic/basic.exe
}

native_means_no_device_unless_told() {
    runs_as source
    has_line 'blobs: none was embedded'
    succeeds configure_example -DCLEMBED_CROSS_NATIVE=ON -DCLEMBED_GENERATOR="$clembed"
    has_no_line 'using the generator'
    runs_as embedded
}

# Only the generator's files for Windows are tried here. by_hand/cross/windows builds it as a whole.
try_the_generators_windows_files() {
    local flags=(-std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -DCL_TARGET_OPENCL_VERSION=120
        -isystem root/include -isystem libraries -I "$checkout/generator" -I "$checkout/runtime/src")
    mkdir libraries
    ln -s /usr/include/{boost,nlohmann} libraries
    grep -rlw _WIN32 "$checkout/generator" | sed 's/.*/#include "&"/' >conditional.cpp
    succeeds "$mingw" "${flags[@]}" -fsyntax-only conditional.cpp
    succeeds "$mingw" "${flags[@]}" -include system/process_windows.cpp -include system/cleanup.cpp \
        -include system/messages.cpp -include system/foreground_windows.cpp \
        "$checkout/tests/projects/cross/processes.cpp" -static -Lroot/lib -lclembed_runtime -lOpenCL -o processes.exe
    succeeds wine processes.exe
    # Wine runs every process as an elevated one.
    succeeds wine processes.exe run cmd /c exit 0
    says 'the OpenCL loader ignores OPENCL_LAYERS in an elevated process'
}

prepare_root
build_a_generator_on_the_side
find_an_installed_generator
start_wine
native_means_no_device_unless_told
try_the_generators_windows_files
