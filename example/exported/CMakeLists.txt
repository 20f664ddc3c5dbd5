# A C++11 library with kernels. It is static, or shared with -DBUILD_SHARED_LIBS=ON.
cmake_minimum_required(VERSION 3.21...4.1)
project(squares LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON)
include(GNUInstallDirs)

find_package(OpenCL REQUIRED)
find_package(clembed REQUIRED)

add_opencl_kernels(squares_kernels SOURCES square.cl)
add_library(squares squares.cpp)
target_link_libraries(squares PRIVATE OpenCL::OpenCL)
target_embed_opencl_kernels(squares squares_kernels)
install(TARGETS squares EXPORT squaresTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

install(EXPORT squaresTargets NAMESPACE squares:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/squares")
install(FILES squaresConfig.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/squares")
install(FILES squares.hpp TYPE INCLUDE)

add_library(squares::squares ALIAS squares)
target_include_directories(squares PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
add_subdirectory(user)
