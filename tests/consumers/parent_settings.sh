#!/usr/bin/env bash
# What a parent project sets for its own code breaks neither clembed's sources nor the generated ones.
# shellcheck source=tests/consumers/support/common.sh
source "$(dirname "$0")/support/common.sh"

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
include("$support/probe.cmake")
add_opencl_kernels(k SOURCES answer.cl REQUIRED)
add_probe(k)
CMAKE
}

use_drivers oclgrind
parent 'find_package(clembed REQUIRED)'
configure_and_build
prints "answer embedded 42" build/k_probe

parent "add_subdirectory(\"$checkout\" clembed)"
write older '#!/bin/sh' 'echo clembed 0.0.1'
chmod +x older
fails configure -DCLEMBED_GENERATOR="$PWD/older"
says "CLEMBED_GENERATOR must be a $(clembed --version)" "older is clembed 0.0.1"
succeeds configure -DCLEMBED_GENERATOR="$CLEMBED_PREFIX/bin/clembed" -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
succeeds build --target k_probe
prints "answer embedded 42" build/k_probe
