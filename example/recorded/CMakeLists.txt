cmake_minimum_required(VERSION 3.21...4.1)
project(recorded LANGUAGES CXX)

find_package(OpenCL REQUIRED)
find_package(clembed REQUIRED)

add_executable(unedited unedited.cpp)
target_link_libraries(unedited PRIVATE OpenCL::OpenCL)

add_opencl_kernels(generated RECORDED powers.record INTERCEPT)
target_link_libraries(unedited PRIVATE generated)

# A host that calls clembed::build() needs no interception, and learns where each program came from.
add_opencl_kernels(kernels RECORDED powers.record)
add_executable(with_build with_build.cpp)
target_link_libraries(with_build PRIVATE kernels)
