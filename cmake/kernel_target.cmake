# The static library that holds the programs of all calls with one name.

# Sets how the generated files are compiled, whatever the project has chosen for its own.
function(_clembed_set_compile_options target)
  set_target_properties(
    ${target}
    PROPERTIES POSITION_INDEPENDENT_CODE ON
               # The generated files are mostly byte arrays, on which these tools are slow and find nothing.
               UNITY_BUILD OFF
               AUTOMOC OFF
               AUTOUIC OFF
               CXX_CLANG_TIDY ""
               CXX_SCAN_FOR_MODULES OFF)

  # An object for link-time optimisation holds the compiler's own encoding of the bytes, which LINK, `clembed inspect`
  # and `clembed capture` cannot read. The last flag wins, over the project's flags and over CMake's own.
  if(MSVC)
    set(no_lto $<IF:$<CXX_COMPILER_ID:MSVC>,/GL-,-fno-lto>)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    set(no_lto -fno-lto -fno-whole-program-vtables -fno-sanitize=cfi)
  else()
    set(no_lto $<$<CXX_COMPILER_ID:GNU,IntelLLVM>:-fno-lto>)
  endif()
  target_compile_options(${target} PRIVATE ${CMAKE_CXX17_STANDARD_COMPILE_OPTION} ${no_lto})
endfunction()

# Creates the target, at its first call. The last three arguments are the values of those keywords.
function(_clembed_create_target target namespace header no_link_opencl)
  _clembed_generator(${target} generator)
  _clembed_namespace(${target} namespace "${namespace}")
  _clembed_header(${target} header "${header}")
  _clembed_claim(namespace_${namespace} ${target} rival)
  if(NOT rival STREQUAL "")
    _clembed_fail(${target} "the target ${rival} has the namespace ${namespace} already. Choose another with "
                  "NAMESPACE, or add these programs to ${rival} with a further call.")
  endif()
  get_property(loader TARGET clembed::opencl PROPERTY INTERFACE_LINK_LIBRARIES)
  if(NOT loader AND NOT no_link_opencl)
    _clembed_fail(${target} "the OpenCL loader is missing. Install ocl-icd-opencl-dev, set OpenCL_LIBRARY, or use "
                  "NO_LINK_OPENCL.")
  endif()
  _clembed_for_each_config(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.clembed")
  _clembed_for_each_config(pack_folder "${CMAKE_CURRENT_BINARY_DIR}")

  add_library(${target} STATIC)
  _clembed_set_compile_options(${target})
  set_target_properties(
    ${target}
    PROPERTIES PUBLIC_HEADER "${folder}/include/${header}.hpp;${folder}/include/${header}.h"
               CLEMBED_PACK "${pack_folder}/${target}.clpack"
               _CLEMBED_FOLDER "${folder}"
               _CLEMBED_GENERATOR "${generator}"
               _CLEMBED_NAMESPACE ${namespace}
               _CLEMBED_HEADER "${header}"
               _CLEMBED_NO_LINK_OPENCL ${no_link_opencl})
  include(GNUInstallDirs)
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}/include>"
                                                 "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  if(no_link_opencl)
    target_link_libraries(${target} PUBLIC clembed::runtime_no_link)
  else()
    target_link_libraries(${target} PUBLIC clembed::runtime)
  endif()
  # A deferred call expands its arguments only when it runs, when ${target} is gone. So the name waits in a queue.
  set_property(DIRECTORY APPEND PROPERTY _CLEMBED_UNFINISHED ${target})
  cmake_language(DEFER CALL _clembed_finish_next_target)
endfunction()

# Checks a later call on an existing target. It may repeat or omit NAMESPACE, HEADER and NO_LINK_OPENCL, but not change
# them.
function(_clembed_check_further_call target namespace header no_link_opencl)
  get_property(own_namespace TARGET ${target} PROPERTY _CLEMBED_NAMESPACE)
  get_property(own_header TARGET ${target} PROPERTY _CLEMBED_HEADER)
  get_property(own_no_link TARGET ${target} PROPERTY _CLEMBED_NO_LINK_OPENCL)
  get_property(directory TARGET ${target} PROPERTY BINARY_DIR)
  if("${own_namespace}" STREQUAL "")
    _clembed_fail(${target} "a target of this name exists, and holds no kernels. Give the kernels a target of their "
                  "own, and link that.")
  elseif(NOT directory STREQUAL CMAKE_CURRENT_BINARY_DIR)
    _clembed_fail(${target} "this target was created in another directory. Move the call there, or use a new target.")
  endif()
  set(wanted_namespace ${own_namespace})
  set(wanted_header "${own_header}")
  if(NOT namespace STREQUAL "")
    _clembed_namespace(${target} wanted_namespace "${namespace}")
  endif()
  if(NOT header STREQUAL "")
    _clembed_header(${target} wanted_header "${header}")
  endif()
  if(NOT wanted_namespace STREQUAL own_namespace OR NOT wanted_header STREQUAL own_header
     OR (no_link_opencl AND NOT own_no_link))
    _clembed_fail(${target} "NAMESPACE, HEADER and NO_LINK_OPENCL hold for the whole target. Give them in its first "
                  "call, or use a new target.")
  endif()
endfunction()

# Runs once for each kernel target at the end of its directory, when all its programs are known.
function(_clembed_finish_next_target)
  get_property(queue DIRECTORY PROPERTY _CLEMBED_UNFINISHED)
  list(POP_FRONT queue target)
  set_property(DIRECTORY PROPERTY _CLEMBED_UNFINISHED "${queue}")
  _clembed_check_doubtful_values()
  _clembed_check_expected_files(${target})
  _clembed_add_target_rules(${target})
  _clembed_add_typed_headers(${target})
  _clembed_build_wrapped_sources(${target})
endfunction()
