# The libraries that only the generator uses, as the target clembed_generator_libraries.

# Sets <result> to the include folder of a download. Its own CMake code does not run, so that no target of its own can
# collide with one that the parent project makes of the same library.
function(_clembed_fetch_headers name result)
  include(FetchContent)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} variable)
  message(STATUS "clembed: ${name} is not installed, so it is fetched. ${variable} names a local copy.")
  FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(${name})
  set(${result} "${${name}_SOURCE_DIR}/include" PARENT_SCOPE)
endfunction()

# Statically if it can be, since the executable is copied to other machines to capture there.
if(NOT DEFINED Boost_USE_STATIC_LIBS AND NOT TARGET Boost::program_options)
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.71 CONFIG QUIET COMPONENTS program_options)
  unset(Boost_USE_STATIC_LIBS)
endif()
if(NOT TARGET Boost::program_options)
  find_package(Boost 1.71 CONFIG QUIET COMPONENTS program_options)
endif()
if(NOT TARGET Boost::program_options)
  message(FATAL_ERROR "clembed: Boost.Program_options is missing. Install libboost-program-options-dev, or set "
                      "CLEMBED_GENERATOR to a clembed executable.")
endif()

add_library(clembed_generator_libraries INTERFACE)
target_link_libraries(clembed_generator_libraries INTERFACE Boost::program_options)

# A distribution ships all of Boost's headers as one package, but vcpkg and Boost's own CMake build split them.
get_property(boost_folders TARGET Boost::program_options PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
unset(locale_folder)
find_path(locale_folder boost/locale/encoding_utf.hpp PATHS ${boost_folders} ${Boost_INCLUDE_DIRS} NO_DEFAULT_PATH
          NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(NOT locale_folder)
  _clembed_fetch_headers(clembed_boost_locale locale_folder GIT_REPOSITORY https://github.com/boostorg/locale.git
                         GIT_TAG boost-1.78.0 GIT_SHALLOW ON)
  target_include_directories(clembed_generator_libraries SYSTEM INTERFACE "${locale_folder}")
endif()

find_package(nlohmann_json 3.9 CONFIG QUIET)
if(nlohmann_json_FOUND)
  target_link_libraries(clembed_generator_libraries INTERFACE nlohmann_json::nlohmann_json)
else()
  _clembed_fetch_headers(clembed_json json_folder
                         URL https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz
                         URL_HASH SHA256=d6c65aca6b1ed68e7a182f4757257b107ae403032760ed6ef121c9d55e81757d)
  target_include_directories(clembed_generator_libraries SYSTEM INTERFACE "${json_folder}")
endif()

# As headers alone, so that the executable needs no further shared library.
find_package(fmt 8 CONFIG QUIET)
if(fmt_FOUND AND TARGET fmt::fmt-header-only)
  target_link_libraries(clembed_generator_libraries INTERFACE fmt::fmt-header-only)
else()
  _clembed_fetch_headers(clembed_fmt fmt_folder GIT_REPOSITORY https://github.com/fmtlib/fmt.git GIT_TAG 10.2.1
                         GIT_SHALLOW ON)
  target_include_directories(clembed_generator_libraries SYSTEM INTERFACE "${fmt_folder}")
  target_compile_definitions(clembed_generator_libraries INTERFACE FMT_HEADER_ONLY=1)
endif()
