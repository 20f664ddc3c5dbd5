# Before a parent project's folders, which may hold headers of the same names.
include_directories(BEFORE include src)

# The core holds values and pure functions: it makes no OpenCL call, and reads no file and no environment variable.
add_library(clembed_core OBJECT)
# The rest of the runtime. Both are object libraries, so that each installed archive is complete by itself.
add_library(clembed_objects OBJECT)

# Adds files to a unity group, whose files are compiled as one. That saves compile time, since the standard headers are
# most of each file. Each group is one member of the archive, so a host links only the groups that it calls, even
# without --gc-sections. Every host links the group `load`.
function(_clembed_unity_group target group)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${target}_${group})
endfunction()

# A folder includes only those above it. .ci/layers checks that.
add_subdirectory(src/core/support)
add_subdirectory(src/core/model)
add_subdirectory(src/core/text)
add_subdirectory(src/core/includes)
add_subdirectory(src/core/vendors)
add_subdirectory(src/core/format)
add_subdirectory(src/core/select)
add_subdirectory(src/os)
add_subdirectory(src/headers)
add_subdirectory(src/opencl)
add_subdirectory(src/stores)
add_subdirectory(src/load)
add_subdirectory(src/c)

# The runtime's private headers, for the generator and the tests too.
add_library(clembed_internals INTERFACE)
target_include_directories(clembed_internals INTERFACE include src)
target_compile_definitions(clembed_internals INTERFACE CL_TARGET_OPENCL_VERSION=120
                                                       CLEMBED_COMPRESSION=$<BOOL:${CLEMBED_COMPRESSION}>)
target_link_libraries(clembed_internals INTERFACE clembed::opencl_headers)
# Apple's framework serves a host, but lacks the vendors' extensions.
if(NOT EXISTS "${OpenCL_INCLUDE_DIR}/CL/cl_ext.h")
  find_path(CLEMBED_KHRONOS_INCLUDE_DIR CL/cl_ext.h DOC "The folder of Khronos's CL/cl_ext.h")
  if(NOT CLEMBED_KHRONOS_INCLUDE_DIR)
    message(FATAL_ERROR "clembed: CL/cl_ext.h is missing. Install opencl-headers, or set CLEMBED_KHRONOS_INCLUDE_DIR.")
  endif()
  target_include_directories(clembed_internals SYSTEM INTERFACE "${CLEMBED_KHRONOS_INCLUDE_DIR}")
endif()

# The settings of every target that holds a part of the runtime.
function(_clembed_runtime_part target)
  _clembed_own_target(${target})
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:clembed_internals>)
  # Hidden, so that shared libraries with different releases of the runtime can share a process.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()

target_include_directories(clembed_core SYSTEM PRIVATE "${CLEMBED_XXHASH_INCLUDE_DIR}")
if(CLEMBED_COMPRESSION)
  target_include_directories(clembed_core SYSTEM PRIVATE "${CLEMBED_ZSTD_INCLUDE_DIR}")
endif()

# The time of a load goes to the driver, zstd and the index, so everything else is built for size.
set(for_size -Os -ffunction-sections -fdata-sections)
foreach(target clembed_core clembed_objects)
  _clembed_runtime_part(${target})
  target_compile_options(${target} PRIVATE "$<${_clembed_optimising}:${for_size}>")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endforeach()
# These two read the index and hash the blobs, so they are built for speed. That holds in every configuration, since
# Xcode cannot vary the options of one file by configuration.
if(NOT MSVC)
  set_source_files_properties(src/core/support/bytes.cpp src/core/support/digest.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

# The two runtimes differ in one file: where the OpenCL entry points come from.
function(_clembed_add_runtime name api_source)
  add_library(clembed_${name} STATIC ${api_source} $<TARGET_OBJECTS:clembed_core> $<TARGET_OBJECTS:clembed_objects>)
  add_library(clembed::${name} ALIAS clembed_${name})
  _clembed_runtime_part(clembed_${name})
  set_target_properties(clembed_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(clembed_${name} PUBLIC cxx_std_17)
  target_include_directories(clembed_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  # PUBLIC, since Meson drops what a static library links privately. zstd and the threads bring no headers.
  target_link_libraries(clembed_${name} PUBLIC clembed::opencl_headers ${ARGN} clembed::threads)
  if(CLEMBED_COMPRESSION)
    target_link_libraries(clembed_${name} PUBLIC clembed::zstd)
  endif()
endfunction()

_clembed_add_runtime(runtime src/opencl/api_linked.cpp clembed::opencl)
_clembed_add_runtime(runtime_no_link src/opencl/api_unlinked.cpp)

add_subdirectory(src/intercept)
