cmake_minimum_required(VERSION 3.21...4.1)
project(typed LANGUAGES C CXX)

find_package(clembed REQUIRED)

add_opencl_kernels(kernels SOURCES particles.cl TYPED)

add_executable(with_opencl_hpp with_opencl_hpp.cpp)
target_link_libraries(with_opencl_hpp PRIVATE kernels)

add_executable(with_c_api with_c_api.c)
target_compile_features(with_c_api PRIVATE c_std_11)
target_link_libraries(with_c_api PRIVATE kernels)
