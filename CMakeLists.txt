cmake_minimum_required(VERSION 3.21...4.1)
project(
  clembed
  VERSION 0.3.0
  DESCRIPTION "Compile OpenCL kernels at build time and embed them"
  LANGUAGES CXX)

option(CLEMBED_COMPRESSION "Compress what is embedded, with zstd" ON)
option(CLEMBED_INSTALL "Install and export clembed" ${PROJECT_IS_TOP_LEVEL})
option(CLEMBED_BUILD_TESTS "Build the tests" OFF)
option(CLEMBED_WARNINGS_AS_ERRORS "Fail on a compiler warning in clembed's own code" OFF)
option(CLEMBED_CROSS_GENERATOR "In a cross build, also build the clembed executable for the target" OFF)
set(CLEMBED_GENERATOR "" CACHE FILEPATH "A clembed executable to use instead of building one")

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

# Use CMake's own modules, even if a parent project has some of the same names.
set(CMAKE_MODULE_PATH "")
include(GNUInstallDirs)
include(cmake/cross.cmake)
include(cmake/dependencies.cmake)
include(cmake/own_target.cmake)
include(cmake/package_folders.cmake)
_clembed_forget_opencl_version()

_clembed_find_dependencies(problem "${CLEMBED_COMPRESSION}")
if(problem)
  message(FATAL_ERROR "${problem}")
endif()
_clembed_package_folders(folders xxHash libxxhash xxHash::xxhash)
find_path(CLEMBED_XXHASH_INCLUDE_DIR xxhash.h HINTS ${folders} DOC "The folder of xxhash.h")
if(NOT CLEMBED_XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "clembed: xxhash.h is missing. Install libxxhash-dev, or set CLEMBED_XXHASH_INCLUDE_DIR.")
endif()

add_subdirectory(runtime)
_clembed_is_cross_build(cross)
if((cross AND CLEMBED_CROSS_GENERATOR) OR NOT (cross OR CLEMBED_GENERATOR))
  add_subdirectory(generator)
endif()
include(cmake/add_opencl_kernels.cmake)

if(CLEMBED_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packaging.cmake)
  endif()
endif()

if(CLEMBED_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
