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

add_library(bench_harness STATIC src/command.cpp src/device.cpp src/embedded.cpp src/harness.cpp src/jobs.cpp)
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

# The hosts of the measure `footprint`.
foreach(host without_runtime with_load with_runtime)
  bench_executable(${host} src/footprint.cpp bench_harness)
  string(TOUPPER ${host} macro)
  target_compile_definitions(bench_${host} PRIVATE ${macro})
  target_link_options(bench_${host} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>")
  if(TARGET clembed::zstd AND NOT host STREQUAL "without_runtime")
    # A shared zstd comes first on the command line, so that the static one adds nothing to the size.
    target_link_options(bench_${host} PRIVATE "LINKER:--no-as-needed,-lzstd")
  endif()
endforeach()

if(PROJECT_NAME STREQUAL "clembed_bench")
  return()
endif()

# The script compiles workload/main.cpp in a project of its own. This copy is for the compiler's warnings and the lint.
add_opencl_kernels(workload_kernels SOURCES ../../example/basic/kernels/saxpy.cl DEVICES none)
bench_executable(workload workload/main.cpp bench_harness workload_kernels)

clembed_script_test(smoke "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
