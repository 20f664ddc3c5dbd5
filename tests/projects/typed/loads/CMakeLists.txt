# The project of loads.sh.
cmake_minimum_required(VERSION 3.21...4.1)
project(loads LANGUAGES CXX)
find_package(clembed REQUIRED)

add_opencl_kernels(kernels SOURCES sum.cl RECORDED sum.record PREBUILT ${PACKS} TYPED)
add_opencl_kernels(kernels SOURCES scale.cl TYPED VARIANT ints T=int BY=2 VARIANT floats T=float BY=2)
add_opencl_kernels(kernels SOURCES scale.cl TYPED VARIANT tripled T=int BY=3)
add_opencl_kernels(library LIBRARY library SOURCES library.cl)
add_opencl_kernels(kernels PROGRAM whole SOURCES declared.cl own.cl LINK library NO_SOURCE TYPED)
add_executable(app host.cpp)
target_compile_definitions(app PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(app PRIVATE kernels)
