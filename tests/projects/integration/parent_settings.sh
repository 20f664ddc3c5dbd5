#!/usr/bin/env bash
# What a parent project sets for its own code breaks neither clembed's sources nor the generated ones, whether
# clembed is installed or comes from a git URL.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/answer.cl 42
write src/modules/FindOpenCL.cmake 'message(FATAL_ERROR "This module is for the parent.")'
write src/headers/core/support/strings.hpp '#error This header is for the parent.'

# parent <the line that brings in clembed>
parent() {
    rm -rf build
    cat >src/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.10)
project(parent CXX)
set(CMAKE_MODULE_PATH "\${PROJECT_SOURCE_DIR}/modules")
set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)
set(CMAKE_CXX_FLAGS "\${CMAKE_CXX_FLAGS} -std=c++11 -fno-exceptions -fno-rtti")
include_directories(headers)
add_definitions(-DCL_TARGET_OPENCL_VERSION=110)
add_compile_options(-Werror=padded)
$1
set_directory_properties(PROPERTIES COMPILE_OPTIONS "" COMPILE_DEFINITIONS "")
include("$support/probe/probe.cmake")
add_opencl_kernels(k SOURCES answer.cl REQUIRED)
add_probe(k)
CMAKE
}

use_drivers oclgrind
parent 'find_package(clembed REQUIRED)'
configure_and_build
prints "answer embedded 42" build/k_probe

# The source tree need not be a git checkout, so the test makes a repository of its own.
need git
mkdir upstream
cp -r "$checkout"/{CMakeLists.txt,cmake,generator,runtime} upstream
git -C upstream init --quiet
git -C upstream add .
git -C upstream -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message Import

parent "$(
    cat <<'CMAKE'
include(FetchContent)
FetchContent_Declare(clembed GIT_REPOSITORY "${CLEMBED_URL}" GIT_TAG "${CLEMBED_COMMIT}")
FetchContent_MakeAvailable(clembed)
CMAKE
)"
cp "$checkout"/tests/support/hosts/{main,values}.cpp src
cat >>src/CMakeLists.txt <<'CMAKE'
add_opencl_kernels(served SOURCES answer.cl INTERCEPT)
add_executable(unedited main.cpp values.cpp)
target_link_libraries(unedited PRIVATE served)
CMAKE
write older '#!/bin/sh' 'echo clembed 0.0.1'
chmod +x older
fails configure -DCLEMBED_GENERATOR="$PWD/older" -DCLEMBED_URL="file://$PWD/upstream" \
    -DCLEMBED_COMMIT="$(git -C upstream rev-parse HEAD)"
says "CLEMBED_GENERATOR must be a $(clembed --version)" "older is clembed 0.0.1"
succeeds configure -DCLEMBED_GENERATOR="$CLEMBED_PREFIX/bin/clembed" -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
succeeds build --target k_probe unedited
prints "answer embedded 42" build/k_probe
CLEMBED_FORCE=embedded prints 42 build/unedited 42
CLEMBED_FORCE=embedded fails build/unedited 43
