# TYPED: the headers with a class and functions for each kernel. docs/typed.md is its reference.

# Stops unless the generator will find a clang.
function(_clembed_require_clang target)
  set(names clang)
  foreach(release RANGE 15 40)
    list(APPEND names clang-${release})
  endforeach()
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
  _clembed_program_folders(folders $CACHE{_CLEMBED_PATH} ${path})
  find_program(_clembed_clang NAMES ${names} PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT _clembed_clang AND NOT CLEMBED_CLANG)
    _clembed_fail(${target} "TYPED reads the kernels' signatures with clang, which is missing. Install the package "
                  "clang, or give its path with CLEMBED_CLANG.")
  endif()
endfunction()

# For a call with TYPED. install() reads PUBLIC_HEADER at once, so that cannot wait for the end of the directory.
function(_clembed_use_typed target)
  _clembed_require_clang(${target})
  get_property(folder TARGET ${target} PROPERTY _CLEMBED_FOLDER)
  get_property(header TARGET ${target} PROPERTY _CLEMBED_HEADER)
  get_property(headers TARGET ${target} PROPERTY PUBLIC_HEADER)
  list(APPEND headers "${folder}/include/${header}_typed.hpp" "${folder}/include/${header}_typed.h")
  list(REMOVE_DUPLICATES headers)
  set_property(TARGET ${target} PROPERTY PUBLIC_HEADER ${headers})
endfunction()

# Declares the rule that writes a target's typed headers, if one of its calls has TYPED. The generator leaves an
# unchanged header alone, so that no host code is compiled again. The rule's own output is therefore a stamp.
function(_clembed_add_typed_headers target)
  foreach(property IN ITEMS FOLDER GENERATOR HEADER NAMESPACE NO_LINK_OPENCL PROGRAMS TYPED_PACKS)
    string(TOLOWER ${property} variable)
    get_property(${variable} TARGET ${target} PROPERTY _CLEMBED_${property})
  endforeach()
  if(NOT typed_packs)
    return()
  elseif("typed" IN_LIST programs)
    _clembed_fail(${target} "a program is called typed, and so is the namespace of the TYPED kernels. Give the program "
                  "another name with PROGRAM.")
  endif()
  set(header "${folder}/include/${header}")
  set(stamp "${folder}/typed.stamp")
  _clembed_lines(lines input ${typed_packs})
  if(no_link_opencl)
    string(APPEND lines "--no-link-opencl\n")
  endif()
  file(GENERATE OUTPUT "${folder}/typed.rsp"
       CONTENT "--namespace=${namespace}\n${lines}--header=${header}\n--stamp=${stamp}\n" TARGET ${target})
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS "${header}_typed.hpp" "${header}_typed.h"
    COMMAND "${generator}" typed "@${folder}/typed.rsp"
    DEPENDS "${generator}" "${folder}/typed.rsp" ${typed_packs}
    COMMENT "Declaring the typed kernels of ${target}"
    VERBATIM)
  if(XCODE)
    set_property(TARGET ${target} APPEND PROPERTY _CLEMBED_WRAPPED "${stamp}")
  else()
    target_sources(${target} PRIVATE "${stamp}")
  endif()
endfunction()
