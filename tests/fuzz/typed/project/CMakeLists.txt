# Two hosts, in C and in C++, for the files that generate.py has written into the build folder.
cmake_minimum_required(VERSION 3.21...4.1)
project(random_layouts LANGUAGES C CXX)
find_package(clembed REQUIRED)

add_opencl_kernels(kernels SOURCES "${CMAKE_BINARY_DIR}/random.cl" OPTIONS -w TYPED REQUIRED)

configure_file(host.c host.cpp COPYONLY)
add_executable(c_host host.c)
add_executable(cpp_host "${CMAKE_BINARY_DIR}/host.cpp")
foreach(host IN ITEMS c_host cpp_host)
  target_include_directories(${host} PRIVATE "${CMAKE_BINARY_DIR}")
  target_compile_options(${host} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Werror)
  target_link_libraries(${host} PRIVATE kernels)
endforeach()
