#!/usr/bin/env bash
# add_subdirectory and FetchContent give what find_package does, and a kernel target can be exported.
source "$(dirname "$0")/../../support/helpers.sh"

need git
unset CMAKE_PREFIX_PATH
generator=$CLEMBED_PREFIX/bin/clembed
PATH=${PATH#*:}

# The source tree need not be a git checkout, so the test makes a repository of its own.
mkdir upstream
cp -r "$checkout"/{CMakeLists.txt,cmake,docs,example,generator,runtime,tests} upstream
git -C upstream init --quiet
git -C upstream add .
git -C upstream -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message Import

# parent <the lines that bring in clembed>...
parent() {
    rm -rf build
    write src/CMakeLists.txt 'cmake_minimum_required(VERSION 3.21...4.1)' 'project(parent CXX)' 'enable_testing()' \
        "$@" "include(\"$support/probe/probe.cmake\")" 'add_subdirectory(kernels)'
}

brings_no_extras() {
    succeeds "$(dirname "$cmake")/ctest" --test-dir build --show-only
    says "Total Tests: 0"
    succeeds ninja -C build -t targets all
    never_says clembed-src/tests upstream/tests /example/ 'package: phony'
}

kernel src/kernels/answer.cl 42
write src/kernels/CMakeLists.txt 'add_opencl_kernels(k SOURCES answer.cl REQUIRED)' 'add_probe(k)'
use_drivers oclgrind
quickly=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

# This one builds the generator too, and each configuration must run its own.
parent 'include(FetchContent)' \
    "FetchContent_Declare(clembed GIT_REPOSITORY \"file://$PWD/upstream\" GIT_TAG $(git -C upstream rev-parse HEAD))" \
    'FetchContent_MakeAvailable(clembed)'
configure_and_build "${quickly[@]}" -G "Ninja Multi-Config"
prints "answer embedded 42" build/kernels/Debug/k_probe
succeeds ninja -C build -f build-Release.ninja -t commands k
says 'generator/Release/clembed" compile'
never_says Debug
brings_no_extras
succeeds build
says "no work to do"
succeeds "$cmake" --install build --prefix nothing
[[ ! -e nothing ]] || fail "a subproject installs its own files without being asked"

# This one borrows a generator, does without zstd, and exports its kernels.
parent 'set(CLEMBED_INSTALL ON)' 'set(CLEMBED_COMPRESSION OFF)' 'add_subdirectory(../upstream clembed)'
write src/kernels/digit.cl 'int digit(void) { return 7; }'
cat >>src/kernels/CMakeLists.txt <<'CMAKE'
add_opencl_kernels(digits LIBRARY digit SOURCES digit.cl)
install(TARGETS k digits EXPORT parent PUBLIC_HEADER)
install(EXPORT parent DESTINATION lib/cmake/parent)
CMAKE
succeeds configure -DCLEMBED_GENERATOR="$generator"
fails grep 'CMAKE_BUILD_TYPE:STRING=.' build/CMakeCache.txt
configure_and_build "${quickly[@]}"
prints "answer embedded 42" build/kernels/k_probe
brings_no_extras
fails grep ZSTD build/CMakeCache.txt
succeeds "$cmake" --install build --prefix installed
mv installed moved
rm -r src build upstream

kernel src/linked.cl 'digit()' 'int digit(void);'
project src <<'CMAKE'
include("${CMAKE_PREFIX_PATH}/lib/cmake/parent/parent.cmake")
add_probe(k)
add_opencl_kernels(own SOURCES linked.cl LINK digits)
add_probe(own)
CMAKE
configure_and_build -DCMAKE_PREFIX_PATH="$PWD/moved" -DCLEMBED_GENERATOR="$generator"
prints "linked embedded 7" build/own_probe
prints "answer embedded 42" build/k_probe
