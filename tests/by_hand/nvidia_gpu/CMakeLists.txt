# The comparison of blobs with the source build on a GPU. The script `build` makes this folder a project of its own,
# against an installed clembed. The tests build it too, and rehearse it on PoCL.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21...4.1)
  project(clembed_gpu_compare LANGUAGES CXX)
  find_package(clembed REQUIRED)
  include(../../../cmake/own_target.cmake)

  set(DEVICES nvidia:sm_90 CACHE STRING "The selectors to compile for")
  set(OPTIONS "" CACHE STRING "One more build option")
  set(PREBUILT "" CACHE FILEPATH "A pack to take blobs or PTX from")
  set(DARKTABLE "" CACHE PATH "darktable's kernels")
  set(common DEVICES ${DEVICES} REQUIRED)
  if(PREBUILT)
    list(APPEND common PREBUILT "${PREBUILT}")
  endif()
  file(GLOB own kernels/*.cl)
  add_opencl_kernels(compared SOURCES ${own} ../../bench/throughput.cl OPTIONS -w ${OPTIONS} ${common})
  if(DARKTABLE)
    file(GLOB theirs "${DARKTABLE}/*.cl")
    add_opencl_kernels(compared SOURCES ${theirs} INCLUDE_DIRECTORIES "${DARKTABLE}" OPTIONS -w ${OPTIONS}
                       DEFINITIONS NVIDIA=1 NVIDIA_SM_20=1 ${common})
  endif()
  configure_file(run.in run @ONLY)
else()
  add_opencl_kernels(compared SOURCES ../../bench/throughput.cl DEVICES platform:Portable)
endif()

set(example "${CMAKE_CURRENT_SOURCE_DIR}/../../../example/basic")
add_executable(clembed_gpu_compare src/comparison.cpp src/exact.cpp src/images.cpp src/launch.cpp src/main.cpp
                                   src/mathematics.cpp src/workloads.cpp "${example}/opencl_device.cpp")
_clembed_own_target(clembed_gpu_compare)
set_target_properties(clembed_gpu_compare PROPERTIES UNITY_BUILD ON)
target_include_directories(clembed_gpu_compare PRIVATE "${example}")
target_compile_definitions(clembed_gpu_compare PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_gpu_compare PRIVATE compared)

if(COMMAND clembed_test)
  target_compile_options(clembed_gpu_compare PRIVATE -O0)
  clembed_test(by_hand.nvidia_gpu.rehearsal DRIVERS pocl COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/rehearse"
                                                                 $<TARGET_FILE:clembed_gpu_compare>)
endif()
