# A project that has clembed's sources, and so can have a generator built on the side.
cmake_minimum_required(VERSION 3.21...4.1)
project(subproject LANGUAGES CXX)

add_subdirectory(../../../.. clembed)
add_opencl_kernels(kernels SOURCES ../../../../example/basic/kernels/saxpy.cl)
