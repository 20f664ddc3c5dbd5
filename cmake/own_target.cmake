# How clembed's own code is compiled. None of this reaches a user's target.
#
# A parent project's flags do reach this code, since some of them choose the ABI or a sanitizer. Those that would only
# break it are overridden here: the last flag on a command line wins.

# Gives one of clembed's own targets its language and its warnings.
function(_clembed_own_target target)
  target_compile_features(${target} PRIVATE cxx_std_17)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(MSVC)
    # Without optimisation, a unity file has more sections than a plain object can hold.
    set(language /EHsc /GR /utf-8 /permissive- /bigobj)
    set(warnings /W4 $<$<BOOL:${CLEMBED_WARNINGS_AS_ERRORS}>:/WX>)
    set(no_warnings /W0 /WX-)
  else()
    set(language -fexceptions -frtti)
    set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${CLEMBED_WARNINGS_AS_ERRORS}>:-Werror>)
    set(no_warnings -w)
  endif()
  if(WIN32)
    # The macros of <windows.h>, such as min and small, would reach each later file of a unity build.
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  target_compile_options(${target}
                         PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CXX17_STANDARD_COMPILE_OPTION};${language}>")

  if(PROJECT_IS_TOP_LEVEL OR CLEMBED_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE ${warnings})
  else()
    # The parent's warnings and linters are for its own code.
    target_compile_options(${target} PRIVATE ${no_warnings})
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR OFF AUTOMOC OFF AUTOUIC OFF CXX_CLANG_TIDY ""
                                               CXX_CPPCHECK "" CXX_CPPLINT "" CXX_INCLUDE_WHAT_YOU_USE "")
  endif()
endfunction()

# Drops, for this directory and those below it, the version of OpenCL that a parent project has chosen for its code.
function(_clembed_forget_opencl_version)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "^CL_TARGET_OPENCL_VERSION=")
  set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${definitions}")
  set(flag "[-/]D *CL_TARGET_OPENCL_VERSION=[0-9]+")
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options EXCLUDE REGEX "^${flag}$")
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")
  string(REGEX REPLACE "${flag}" "" flags "${CMAKE_CXX_FLAGS}")
  set(CMAKE_CXX_FLAGS "${flags}" PARENT_SCOPE)
endfunction()

# A generator expression: true in an optimised configuration, with a compiler that takes options such as -Os.
set(_clembed_optimising
    "$<AND:$<NOT:$<CONFIG:Debug>>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>,$<NOT:$<BOOL:${MSVC}>>>")
