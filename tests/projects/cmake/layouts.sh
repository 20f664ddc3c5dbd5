#!/usr/bin/env bash
# layouts.sh <generator>: the function works wherever a large, old project calls it from.
source "$(dirname "$0")/../../support/helpers.sh"

export CMAKE_GENERATOR=$1

write src/CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' 'project(old CXX)' \
    'set(CMAKE_CXX_STANDARD 11)' 'set(BUILD_SHARED_LIBS ON)' 'set(CMAKE_OPTIMIZE_DEPENDENCIES ON)' \
    'set(CLEMBED_DEVICES platform:rusticl)' 'set(CLEMBED_ENVIRONMENT RUSTICL_ENABLE=llvmpipe)' \
    'add_subdirectory(maths EXCLUDE_FROM_ALL)' 'add_subdirectory(app)'

write src/maths/digit.cl '#include "table.h"' 'int digit(void) { return TABLE; }'
write src/maths/table.in '#define TABLE 7'
kernel src/maths/made.in 5
cat >src/maths/CMakeLists.txt <<'CMAKE'
find_package(clembed REQUIRED)
add_custom_target(table COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${CMAKE_CURRENT_SOURCE_DIR}/table.in" table.h
                  BYPRODUCTS table.h)
add_custom_command(OUTPUT made.cl COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/made.in" made.cl)
add_custom_target(made DEPENDS made.cl)
add_opencl_kernels(digits LIBRARY digit SOURCES digit.cl INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}" DEPENDS table)
add_library(old::digits ALIAS digits)
CMAKE

write src/app/own.cl 'int own(void) { return 20; }'
kernel src/app/linked.cl 'digit() + own()' 'int digit(void), own(void);'
cat >src/app/CMakeLists.txt <<'CMAKE'
function(wrapper)
  find_package(clembed REQUIRED)
  set(call_NO_SOURCE ON)
  add_opencl_kernels(k ${ARGN})
endfunction()
wrapper(LIBRARY own SOURCES own.cl)
wrapper(SOURCES linked.cl LINK old::digits k REQUIRED)
wrapper(SOURCES "${CMAKE_BINARY_DIR}/maths/made.cl" DEPENDS made)
file(GENERATE OUTPUT written.cl CONTENT "kernel void value(global int* out) { *out = $<BOOL:ON>; }")
wrapper(SOURCES "${CMAKE_CURRENT_BINARY_DIR}/written.cl")

add_custom_target(copy_pack ALL COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_PROPERTY:k,CLEMBED_PACK>" copied.clpack)
add_dependencies(copy_pack k)
CMAKE
write src/app/CMakeLists.txt "$(cat src/app/CMakeLists.txt)" "include(\"$support/probe/probe.cmake\")" 'add_probe(k)'

use_drivers oclgrind,rusticl
(
    unset RUSTICL_ENABLE
    configure_and_build
    succeeds build
    never_says "Compiling OpenCL" Building
    write src/maths/table.in '#define TABLE 8'
    succeeds build
)

use_drivers rusticl
prints "linked embedded 28, made embedded 5, written embedded 1" build/app/k_probe linked made written
use_drivers oclgrind
prints "linked source 28" build/app/k_probe linked
succeeds clembed inspect build/app/copied.clpack
says "k::own (library)" k::written
