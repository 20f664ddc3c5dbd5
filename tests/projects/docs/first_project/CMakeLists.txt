cmake_minimum_required(VERSION 3.21...4.1)
project(app LANGUAGES CXX)
find_package(clembed REQUIRED)

add_opencl_kernels(kernels SOURCES scale.cl)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels)
