cmake_minimum_required(VERSION 3.21...4.1)
project(shared_library LANGUAGES C CXX)

find_package(clembed REQUIRED)

# The library's text equals brighten.cl, so it needs no recording.
add_opencl_kernels(kernels SOURCES brighten.cl INTERCEPT NO_LINK_OPENCL)
add_library(brighten SHARED brighten.c)
target_link_libraries(brighten PRIVATE kernels ${CMAKE_DL_LIBS})

# As in many libraries, the kernel is a string in the library's own code.
file(READ brighten.cl bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(CONFIGURE OUTPUT brighten_text.h CONTENT "static const char brighten_text[] = {${bytes} 0};\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS brighten.cl)
target_include_directories(brighten PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# The application knows nothing of OpenCL or of clembed.
add_executable(application main.c)
target_link_libraries(application PRIVATE brighten)
