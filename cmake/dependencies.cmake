# What the runtime links. The build and the installed package both use this, so a package holds no path of the machine
# that built it.

# Declares clembed::zstd, if zstd is there.
function(_clembed_find_zstd)
  # A directory can be added only once, and a project may ask for clembed again after a failure.
  get_property(searched GLOBAL PROPERTY _CLEMBED_SEARCHED_FOR_ZSTD)
  set_property(GLOBAL PROPERTY _CLEMBED_SEARCHED_FOR_ZSTD TRUE)
  if(NOT searched AND NOT (CLEMBED_ZSTD_INCLUDE_DIR AND CLEMBED_ZSTD_LIBRARY))
    add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/zstd" CMakeFiles/clembed_zstd EXCLUDE_FROM_ALL)
  endif()
  if(NOT CLEMBED_ZSTD_INCLUDE_DIR OR NOT CLEMBED_ZSTD_LIBRARY)
    return()
  endif()
  add_library(clembed::zstd INTERFACE IMPORTED GLOBAL)
  set_property(TARGET clembed::zstd PROPERTY INTERFACE_LINK_LIBRARIES "${CLEMBED_ZSTD_LIBRARY}")
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # A shared library that embeds kernels must not export this copy of zstd.
    target_link_options(clembed::zstd INTERFACE "LINKER:--exclude-libs,libzstd.a")
  endif()
endfunction()

# Declares the imported targets, and sets <problem> to a message if something is missing, or else to nothing.
function(_clembed_find_dependencies problem compression)
  set(${problem} "" PARENT_SCOPE)
  if(TARGET clembed::opencl_headers)
    return()
  endif()

  # A project's own FindOpenCL.cmake sets other variables than CMake's does.
  set(CMAKE_MODULE_PATH "")
  find_package(OpenCL MODULE QUIET)
  find_package(Threads MODULE QUIET)
  if(NOT OpenCL_INCLUDE_DIR)
    set(${problem} "clembed: CL/cl.h is missing. Install opencl-headers, or set OpenCL_INCLUDE_DIR." PARENT_SCOPE)
    return()
  endif()
  if(compression)
    _clembed_find_zstd()
    if(NOT TARGET clembed::zstd)
      set(${problem} "clembed: zstd is missing. Install libzstd-dev, or build with CLEMBED_COMPRESSION=OFF."
          PARENT_SCOPE)
      return()
    endif()
  endif()

  add_library(clembed::opencl_headers INTERFACE IMPORTED GLOBAL)
  target_include_directories(clembed::opencl_headers INTERFACE "${OpenCL_INCLUDE_DIR}")

  add_library(clembed::threads INTERFACE IMPORTED GLOBAL)
  target_link_libraries(clembed::threads INTERFACE ${CMAKE_THREAD_LIBS_INIT})

  # A project that uses only NO_LINK_OPENCL needs no loader, so _clembed_create_target() checks for one.
  add_library(clembed::opencl INTERFACE IMPORTED GLOBAL)
  if(OpenCL_LIBRARY)
    target_link_libraries(clembed::opencl INTERFACE "${OpenCL_LIBRARY}")
  endif()
endfunction()
