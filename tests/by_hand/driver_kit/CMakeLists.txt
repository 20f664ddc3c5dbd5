# The real-driver tests on another machine: the kernels are compiled there, and the tests arrive compiled.
cmake_minimum_required(VERSION 3.21...4.1)
project(clembed_driver_kit LANGUAGES CXX)

# A machine without development packages has only the versioned name.
find_library(OpenCL_LIBRARY NAMES OpenCL libOpenCL.so.1 PATHS /usr/local/cuda/lib64 ENV LD_LIBRARY_PATH REQUIRED)
find_package(clembed REQUIRED)
include(kernels.cmake)

file(GLOB objects compiled/*.o)
file(GLOB boost_test compiled/lib*)
add_executable(driver_tests ${objects})
set_target_properties(driver_tests PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(driver_tests PRIVATE ${driver_kernel_targets} ${boost_test})
