# The libraries that clembed needs, for a toolchain that has no packages of them. SOURCES holds the folder boost, and
# may hold zstd. BOOST_HEADERS is the include folder of Boost.
cmake_minimum_required(VERSION 3.21...4.1)
project(libraries LANGUAGES CXX)
include(CMakePackageConfigHelpers)

if(EXISTS "${SOURCES}/zstd")
  enable_language(C)
  file(GLOB files "${SOURCES}/zstd/lib/common/*.c" "${SOURCES}/zstd/lib/*compress/*.c")
  add_library(zstd STATIC ${files})
  target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
  install(TARGETS zstd DESTINATION lib)
  install(FILES "${SOURCES}/zstd/lib/zstd.h" "${SOURCES}/zstd/lib/zstd_errors.h" TYPE INCLUDE)
endif()

# Makes Boost::<name> of the further arguments.
function(add_boost_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC "${BOOST_HEADERS}")
  install(TARGETS ${name} EXPORT BoostConfig DESTINATION lib)
endfunction()

file(GLOB files "${SOURCES}/boost/libs/program_options/src/*.cpp")
add_boost_library(program_options ${files})
if(WITH_BOOST_TEST)
  file(CONFIGURE OUTPUT test.cpp CONTENT "#include <boost/test/included/unit_test.hpp>\n")
  add_boost_library(unit_test_framework "${PROJECT_BINARY_DIR}/test.cpp")
endif()
install(EXPORT BoostConfig NAMESPACE Boost:: DESTINATION lib/cmake/Boost)

file(STRINGS "${BOOST_HEADERS}/boost/version.hpp" version REGEX "^#define BOOST_LIB_VERSION")
string(REGEX REPLACE ".*\"([0-9]+)_([0-9]+).*" "\\1.\\2" version "${version}")
write_basic_package_version_file(BoostConfigVersion.cmake VERSION ${version} COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/BoostConfigVersion.cmake" DESTINATION lib/cmake/Boost)
