# The host that times a typed kernel's set(), built as a user's project is.
cmake_minimum_required(VERSION 3.21...4.1)
project(typed LANGUAGES CXX)

find_package(clembed REQUIRED)

add_opencl_kernels(kernels SOURCES ../../../example/typed/particles.cl DEVICES none TYPED)

add_executable(setting main.cpp)
target_compile_definitions(setting PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(setting PRIVATE "${HARNESS_LIBRARY}" kernels)
