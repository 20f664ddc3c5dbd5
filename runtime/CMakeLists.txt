add_library(
  clembed_objects OBJECT
  src/c/handles.cpp
  src/c/loading.cpp
  src/opencl/api.cpp
  src/core/model/architecture.cpp
  src/opencl/driver.cpp
  src/opencl/identify.cpp
  src/core/select/device_macros.cpp
  src/core/select/matching.cpp
  src/core/vendors/vendors.cpp
  src/core/select/selector.cpp
  src/core/support/bytes.cpp
  src/core/format/container.cpp
  src/core/format/entries.cpp
  src/load/search.cpp
  src/stores/cache.cpp
  src/core/select/plan.cpp
  src/stores/bundle_store.cpp
  src/load/library_headers.cpp
  src/load/link.cpp
  src/load/load.cpp
  src/load/load_all.cpp
  src/load/program.cpp
  src/load/request.cpp
  src/core/select/effective_settings.cpp
  src/core/text/reserved_names.cpp
  src/core/model/settings.cpp
  src/core/text/build_log.cpp
  src/core/text/certainties.cpp
  src/core/text/directives.cpp
  src/core/text/flatten.cpp
  src/core/text/include_graph.cpp
  src/core/text/lexer.cpp
  src/core/text/macro_expansion.cpp
  src/core/format/stored_sources.cpp
  src/core/text/undefined_functions.cpp
  src/core/text/vocabulary.cpp
  src/core/support/digest.cpp
  src/core/support/fail.cpp
  src/os/files.cpp
  src/core/support/strings.cpp)

# The runtime's private headers, for the generator and the tests too.
add_library(clembed_internals INTERFACE)
target_include_directories(clembed_internals INTERFACE include src)
target_compile_definitions(clembed_internals INTERFACE CL_TARGET_OPENCL_VERSION=120
                                                       CLEMBED_COMPRESSION=$<BOOL:${CLEMBED_COMPRESSION}>)
target_link_libraries(clembed_internals INTERFACE clembed::opencl_headers)

# The settings of every target that holds a part of the runtime.
function(_clembed_runtime_part target)
  _clembed_own_target(${target})
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:clembed_internals>)
  # Hidden, so that shared libraries with different releases of the runtime can share a process.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()

_clembed_runtime_part(clembed_objects)
target_include_directories(clembed_objects SYSTEM PRIVATE "${CLEMBED_XXHASH_INCLUDE_DIR}")
if(CLEMBED_COMPRESSION)
  target_link_libraries(clembed_objects PRIVATE clembed::zstd)
endif()

# The time of a load goes to the driver, zstd and the index, so everything else is built for size.
target_compile_options(clembed_objects PRIVATE "$<${_clembed_optimising}:-Os;-ffunction-sections;-fdata-sections>")
set_source_files_properties(src/core/support/bytes.cpp src/core/support/digest.cpp
                            PROPERTIES COMPILE_OPTIONS "$<${_clembed_optimising}:-O2>")

# The two runtimes differ in one file: where the OpenCL entry points come from.
function(_clembed_add_runtime name api_source)
  add_library(clembed_${name} STATIC ${api_source} $<TARGET_OBJECTS:clembed_objects>)
  add_library(clembed::${name} ALIAS clembed_${name})
  _clembed_runtime_part(clembed_${name})
  set_target_properties(clembed_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(clembed_${name} PUBLIC cxx_std_17)
  target_include_directories(clembed_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(clembed_${name} PUBLIC clembed::opencl_headers ${ARGN} PRIVATE clembed::threads)
  if(CLEMBED_COMPRESSION)
    target_link_libraries(clembed_${name} PRIVATE clembed::zstd)
  endif()
endfunction()

_clembed_add_runtime(runtime src/opencl/api_linked.cpp clembed::opencl)
_clembed_add_runtime(runtime_no_link src/opencl/api_unlinked.cpp)
