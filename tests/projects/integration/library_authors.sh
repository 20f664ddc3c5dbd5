#!/usr/bin/env bash
# A C++11 library with kernels is exported, static and shared, and its users need no clembed. A kernel library that
# was installed from a build with link-time optimisation can still be linked, inspected and captured.
source "$(dirname "$0")/../../support/helpers.sh"

kernel src/answer.cl 42
write src/digit.cl 'int digit(void) { return 7; }'
write src/library.cpp '#define CL_TARGET_OPENCL_VERSION 120' '#include <k.h>' "#include \"$support/probe/probe.hpp\"" \
    'static_assert(__cplusplus == 201103, "its own");' 'int run() { return probe(k_catalog, 0, nullptr); }'
(cd src && ar x "$PROBE_LIBRARY")
project src <<'CMAKE'
set(CMAKE_CXX_STANDARD 11)
find_package(OpenCL REQUIRED)
add_opencl_kernels(k SOURCES answer.cl)
add_library(maths STATIC library.cpp)
target_link_libraries(maths PRIVATE OpenCL::OpenCL)
target_embed_opencl_kernels(maths k)
install(TARGETS maths EXPORT maths)
target_sources(maths PRIVATE probe.cpp.o)

add_library(maths_shared SHARED library.cpp probe.cpp.o)
target_embed_opencl_kernels(maths_shared k)
install(TARGETS maths_shared EXPORT maths)
install(EXPORT maths DESTINATION lib/cmake/maths)
export(EXPORT maths FILE maths.cmake)

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_opencl_kernels(digits LIBRARY digit SOURCES digit.cl)
install(TARGETS digits EXPORT digits PUBLIC_HEADER)
install(EXPORT digits DESTINATION lib/cmake/digits)
CMAKE
use_drivers oclgrind
configure_and_build
kernel src/answer.cl 43
succeeds build
succeeds "$cmake" --install build --prefix installed
fails grep -r -e clembed:: -e clembed_runtime -e zstd installed/lib/cmake/maths

write user/main.cpp 'int run();' 'int main() { return run(); }'
write user/CMakeLists.txt 'cmake_minimum_required(VERSION 3.21...4.1)' 'project(user CXX)' 'find_package(OpenCL)' \
    'include(../installed/lib/cmake/maths/maths.cmake)' \
    'add_executable(static main.cpp)' 'target_link_libraries(static maths)' \
    'add_executable(shared main.cpp)' 'target_link_libraries(shared maths_shared)'
CMAKE_PREFIX_PATH='' succeeds configure -S user -B user/build
succeeds "$cmake" --build user/build
prints "answer embedded 43" user/build/static
prints "answer embedded 43" user/build/shared

succeeds clembed inspect installed/lib/libdigits.a
says "digits::digit (library)"
succeeds clembed capture installed/lib/libmaths.a -o captured.clpack
rm -r build
kernel src/linked.cl 'digit()' 'int digit(void);'
project src <<'CMAKE'
include(../installed/lib/cmake/digits/digits.cmake)
add_opencl_kernels(own SOURCES linked.cl LINK digits)
add_probe(own)
CMAKE
configure_and_build
prints "linked embedded 7" build/own_probe

# refuses <CMake code> <text of the message>
refuses() {
    project src <<<"add_opencl_kernels(k SOURCES answer.cl)"$'\n'"$1"
    fails configure
    says "$2"
}
refuses 'target_embed_opencl_kernels(absent k)' "after add_library()"
refuses $'add_library(l OBJECT library.cpp)\ntarget_embed_opencl_kernels(l k)' "is not a static or shared library"
refuses $'add_library(l library.cpp)\ntarget_embed_opencl_kernels(l absent)' "absent is not a kernel target"
