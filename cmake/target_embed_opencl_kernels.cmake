# target_embed_opencl_kernels(). docs/libraries.md is its reference.

# Adds the members of the further arguments, which are archives, to a static library each time that it is made.
function(_clembed_merge_archives library)
  set(own "$<TARGET_FILE:${library}>")
  if(MSVC)
    set_property(TARGET ${library} APPEND PROPERTY STATIC_LIBRARY_OPTIONS ${ARGN})
  elseif(APPLE)
    add_custom_command(
      TARGET ${library} POST_BUILD
      COMMAND xcrun libtool -static -o "${own}.merged" "${own}" ${ARGN}
      COMMAND "${CMAKE_COMMAND}" -E rename "${own}.merged" "${own}"
      VERBATIM)
  else()
    add_custom_command(
      TARGET ${library} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" "-Dar=${CMAKE_AR}" "-Dlibrary=${own}" "-Darchives=${ARGN}" -P
              "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/merge_archives.cmake"
      VERBATIM)
  endif()
endfunction()

# Stops unless <library> can take the kernel targets that are the further arguments.
function(_clembed_check_embedding library)
  set(call " target_embed_opencl_kernels(${library}):")
  if(NOT TARGET "${library}" OR ARGC EQUAL 1)
    message(FATAL_ERROR "${call} write target_embed_opencl_kernels(<library> <kernel target>...), after add_library().")
  endif()
  get_property(type TARGET ${library} PROPERTY TYPE)
  get_property(imported TARGET ${library} PROPERTY IMPORTED)
  get_property(directory TARGET ${library} PROPERTY BINARY_DIR)
  get_property(done TARGET ${library} PROPERTY _CLEMBED_HOLDS_RUNTIME)
  if(imported OR NOT type MATCHES "^((STATIC|SHARED|MODULE)_LIBRARY|EXECUTABLE)$")
    message(FATAL_ERROR "${call} that is not a static or shared library or an executable of this project. Link the "
                        "kernel target.")
  elseif(done OR NOT directory STREQUAL CMAKE_CURRENT_BINARY_DIR)
    message(FATAL_ERROR "${call} name all kernel targets in one call, in the directory that creates the library.")
  endif()
  foreach(kernels IN LISTS ARGN)
    set(namespace "")
    if(TARGET ${kernels})
      get_property(namespace TARGET ${kernels} PROPERTY _CLEMBED_NAMESPACE)
    endif()
    if("${namespace}" STREQUAL "")
      message(FATAL_ERROR "${call} ${kernels} is not a kernel target. Declare it first, with add_opencl_kernels().")
    endif()
    get_property(intercepts TARGET ${kernels} PROPERTY _CLEMBED_INTERCEPT)
    if(intercepts AND NOT type STREQUAL "EXECUTABLE")
      message(FATAL_ERROR "${call} INTERCEPT is for executables. Link ${kernels} to one.")
    endif()
  endforeach()
endfunction()

# Copies the objects of kernel targets and of the runtime into <library>, so that its exported target depends on
# neither. <library> may be an executable. It keeps its own C++ standard, which linking the runtime would raise to 17.
function(target_embed_opencl_kernels library)
  _clembed_check_embedding("${library}" ${ARGN})
  set_property(TARGET ${library} PROPERTY _CLEMBED_HOLDS_RUNTIME TRUE)
  set(runtime clembed::runtime_no_link)
  set(links clembed::threads)
  set(door "")
  foreach(kernels IN LISTS ARGN)
    add_dependencies(${library} ${kernels})
    target_sources(${library} PRIVATE "$<TARGET_OBJECTS:${kernels}>")
    target_include_directories(${library} SYSTEM PRIVATE "$<TARGET_PROPERTY:${kernels},INTERFACE_INCLUDE_DIRECTORIES>")
    get_property(no_link TARGET ${kernels} PROPERTY _CLEMBED_NO_LINK_OPENCL)
    if(NOT no_link)
      set(runtime clembed::runtime)
      set(links clembed::opencl clembed::threads)
    endif()
    get_property(intercepts TARGET ${kernels} PROPERTY _CLEMBED_INTERCEPT)
    if(intercepts)
      set(door clembed::intercept)
    endif()
  endforeach()
  add_dependencies(${library} ${runtime} ${door})
  if(door)
    # Interception must be linked before the OpenCL loader, which defines the same symbols.
    get_property(others TARGET ${library} PROPERTY LINK_LIBRARIES)
    set(files "$<TARGET_FILE:${door}>")
    if(TARGET clembed::symbols)
      list(APPEND files "$<TARGET_OBJECTS:clembed::symbols>")
    endif()
    set_property(TARGET ${library} PROPERTY LINK_LIBRARIES ${files} ${others} ${CMAKE_DL_LIBS})
    target_link_options(${library} PRIVATE "$<TARGET_PROPERTY:${door},INTERFACE_LINK_OPTIONS>")
  endif()

  # Not target_link_libraries(): CMake would then reject the project's own calls, if only one side says PRIVATE.
  get_property(type TARGET ${library} PROPERTY TYPE)
  if(NOT type STREQUAL "STATIC_LIBRARY")
    set_property(TARGET ${library} APPEND PROPERTY LINK_LIBRARIES "$<TARGET_FILE:${runtime}>"
                                                   $<TARGET_NAME_IF_EXISTS:clembed::zstd> ${links})
    return()
  endif()
  get_property(needs TARGET clembed::threads PROPERTY INTERFACE_LINK_LIBRARIES)
  set(archives "$<TARGET_FILE:${runtime}>")
  if(TARGET clembed::zstd)
    get_property(zstd TARGET clembed::zstd PROPERTY INTERFACE_LINK_LIBRARIES)
    if(zstd MATCHES "(zstd\\.a|_static\\.lib)$")
      list(APPEND archives "${zstd}")
    else()
      list(APPEND needs "${zstd}")
    endif()
  endif()
  _clembed_merge_archives(${library} ${archives})
  set_property(TARGET ${library} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${needs})
endfunction()
