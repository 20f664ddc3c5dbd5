# A release for GPUs that the build machine does not have.
cmake_minimum_required(VERSION 3.21...4.1)
project(release LANGUAGES CXX)

find_package(clembed REQUIRED)

add_opencl_kernels(kernels SOURCES numbers.cl DEVICES amd:gfx1030 intel:tgllp spirv REQUIRED)

add_opencl_kernels(kernels SOURCES native.cl DEVICES all REQUIRED)

# The test adds a pack.
if(PACK)
  add_opencl_kernels(kernels SOURCES launch.cl DEVICES none PREBUILT ${PACK} REQUIRED)
endif()
