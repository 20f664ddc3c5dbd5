# One host, as it is and with INTERCEPT. benchmark/interception.py configures this once for each recording and driver.
cmake_minimum_required(VERSION 3.21...4.1)
project(intercepted LANGUAGES CXX)

# A machine without development packages has only the versioned name.
find_library(OpenCL_LIBRARY NAMES OpenCL libOpenCL.so.1 PATHS /usr/local/cuda/lib64 ENV LD_LIBRARY_PATH REQUIRED)
find_package(clembed REQUIRED)

add_opencl_kernels(recorded INTERCEPT ${KERNEL_ARGUMENTS})

# The host arrives compiled, main() included, so that this machine needs no headers of Boost or of the libraries.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(host IN ITEMS plain intercepted)
  add_executable(${host} "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  target_link_libraries(${host} PRIVATE ${HOST_LIBRARIES} clembed::opencl clembed::threads ${CMAKE_DL_LIBS})
endforeach()
target_link_libraries(intercepted PRIVATE recorded)
