# The benchmark's executables. tests/bench/run builds this folder as a project of its own, against an installed
# clembed. The tests build it too, so that it is linted and stays in step with the runtime.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21...4.1)
  project(clembed_bench LANGUAGES CXX)
  find_package(clembed REQUIRED)
  include(../../cmake/own_target.cmake)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/tools")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/tools")

add_library(bench_harness STATIC src/command.cpp src/device.cpp src/embedded.cpp src/embedded_c.cpp src/harness.cpp
                                 src/jobs.cpp src/plain.cpp)
_clembed_own_target(bench_harness)
set_target_properties(bench_harness PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(bench_harness PRIVATE ../../example/basic/kernels)
target_compile_definitions(bench_harness PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(bench_harness PUBLIC clembed::runtime)

# The runtime's private headers are not installed, so they come from the checkout.
add_library(bench_shipped OBJECT src/shipped.cpp)
_clembed_own_target(bench_shipped)
target_include_directories(bench_shipped PUBLIC ../../runtime/src)
target_link_libraries(bench_shipped PUBLIC bench_harness)

# bench_executable(<name> <source> <library>...)
function(bench_executable name source)
  add_executable(bench_${name} ${source})
  _clembed_own_target(bench_${name})
  target_link_libraries(bench_${name} PRIVATE ${ARGN})
endfunction()

bench_executable(raw src/raw.cpp bench_harness)
bench_executable(crowded src/crowded.cpp bench_shipped)
bench_executable(survey src/survey.cpp bench_shipped)

find_path(ZSTD_INCLUDE_DIR zstd.h)
find_library(ZSTD_LIBRARY zstd)
if(ZSTD_INCLUDE_DIR AND ZSTD_LIBRARY)
  bench_executable(neighbours src/neighbours.cpp bench_shipped "${ZSTD_LIBRARY}")
  target_include_directories(bench_neighbours SYSTEM PRIVATE "${ZSTD_INCLUDE_DIR}")
endif()

# Static, so that the executable also runs on a machine without Boost. Boost's package remembers the first choice
# of a directory, and the tests have made theirs.
if(PROJECT_NAME STREQUAL "clembed_bench")
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost 1.71 CONFIG QUIET COMPONENTS filesystem)
if(TARGET Boost::filesystem)
  bench_executable(boost_compute src/boost_compute.cpp bench_harness Boost::filesystem)
  target_compile_definitions(bench_boost_compute PRIVATE BOOST_COMPUTE_USE_OFFLINE_CACHE)
endif()

# bench_host(<name>): src/<name>.cpp as an archive, which the project in intercepted/ links with a recording's blobs.
function(bench_host name)
  add_library(bench_${name} STATIC src/${name}.cpp)
  _clembed_own_target(bench_${name})
  set_target_properties(bench_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(bench_${name} PRIVATE bench_harness)
endfunction()

bench_host(costs)

if(PROJECT_NAME STREQUAL "clembed_bench")
  include(../support/gpu_icd.cmake)
  set_target_properties(clembed_gpu_icd PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

  # This host is slow to compile, so the tests leave it out. Its libraries are copied beside it, for a machine that
  # lacks them.
  find_library(CLBLAST_LIBRARY libclblast.so.1)
  find_library(CLFFT_LIBRARY libclFFT.so.2)
  find_path(CLBLAST_INCLUDE_DIR clblast.h)
  find_path(CLFFT_INCLUDE_DIR clFFT.h)
  if(TARGET Boost::headers AND CLBLAST_LIBRARY AND CLFFT_LIBRARY AND CLBLAST_INCLUDE_DIR AND CLFFT_INCLUDE_DIR)
    bench_host(libraries)
    target_link_libraries(bench_libraries PRIVATE Boost::headers)
    target_include_directories(bench_libraries SYSTEM PRIVATE "${CLBLAST_INCLUDE_DIR}" "${CLFFT_INCLUDE_DIR}")
    configure_file("${CLBLAST_LIBRARY}" tools/libclblast.so.1 COPYONLY)
    configure_file("${CLFFT_LIBRARY}" tools/libclFFT.so.2 COPYONLY)
  endif()
  return()
endif()

# The script compiles workload/main.cpp in a project of its own. This copy is for the compiler's warnings and the lint.
add_opencl_kernels(workload_kernels SOURCES ../../example/basic/kernels/saxpy.cl DEVICES none)
bench_executable(workload workload/main.cpp bench_harness workload_kernels)

clembed_script_test(smoke "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
