# Interception has archives of its own, so a host that does not ask for it links none of this.

# Gives a target that holds interception its settings. Without an installation, it is built only on demand.
function(_clembed_intercept_part target)
  _clembed_runtime_part(${target})
  target_compile_definitions(${target} PRIVATE "CLEMBED_VERSION=\"${PROJECT_VERSION}\"")
  target_compile_options(${target} PRIVATE "$<${_clembed_optimising}:-Os;-ffunction-sections;-fdata-sections>")
  if(NOT CLEMBED_INSTALL)
    set_property(TARGET ${target} PROPERTY EXCLUDE_FROM_ALL TRUE)
  endif()
endfunction()

add_library(clembed_door OBJECT builds.cpp bypass.cpp door.cpp door_stores.cpp extensions.cpp handles.cpp
                                hidden_program.cpp imports.cpp kernels.cpp loader.cpp programs.cpp reporter.cpp)
_clembed_intercept_part(clembed_door)
# One unity file, since compiling the standard headers is most of the time for each source.
set_target_properties(clembed_door PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# What an INTERCEPT target links.
add_library(clembed_intercept STATIC $<TARGET_OBJECTS:clembed_door>)
add_library(clembed::intercept ALIAS clembed_intercept)
_clembed_intercept_part(clembed_intercept)
set_target_properties(clembed_intercept PROPERTIES EXPORT_NAME intercept)
target_link_libraries(clembed_intercept PUBLIC clembed::runtime ${CMAKE_DL_LIBS})
add_library(clembed_symbols OBJECT symbols.cpp)
_clembed_intercept_part(clembed_symbols)
target_compile_definitions(clembed_symbols PRIVATE CLEMBED_PRELOADED=0)
if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_sources(clembed_intercept PRIVATE $<TARGET_OBJECTS:clembed_symbols>)
else()
  # The entry points are linked as an object file, since --exclude-libs hides what comes from an archive.
  add_library(clembed::symbols ALIAS clembed_symbols)
  set_target_properties(clembed_symbols PROPERTIES EXPORT_NAME symbols)
  target_link_libraries(clembed_intercept INTERFACE $<TARGET_OBJECTS:clembed::symbols>)
  add_dependencies(clembed_intercept clembed_symbols)
  # An executable exports only the symbols that the libraries on its link line use. Plug-ins need every entry point.
  file(READ entry_points.hpp table)
  string(REGEX MATCHALL "X\\([a-z_*]+, cl[A-Za-z]+" exports "${table}")
  list(TRANSFORM exports REPLACE "^.* " "LINKER:--export-dynamic-symbol=")
  # nodelete: an inner door may keep pointers to the catalogs, so a library that holds them must never be unloaded.
  target_link_options(clembed_intercept INTERFACE ${exports} LINKER:-z,nodelete)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared_libraries OR NOT EXISTS "${OpenCL_INCLUDE_DIR}/CL/cl_icd.h")
  return()
endif()

# What `clembed run` brings into a process: a layer, and on ELF a library to preload too. It links no loader.
add_library(clembed_run MODULE layer.cpp $<TARGET_OBJECTS:clembed_door>)
_clembed_intercept_part(clembed_run)
target_link_libraries(clembed_run PRIVATE clembed::runtime_no_link ${CMAKE_DL_LIBS})
# Beside the executable, where `run` looks first.
set_target_properties(clembed_run PROPERTIES PREFIX lib LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/generator"
                                             INSTALL_RPATH_USE_LINK_PATH ON)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_sources(clembed_run PRIVATE symbols.cpp)
  target_compile_definitions(clembed_run PRIVATE CLEMBED_PRELOADED=1)
  target_link_options(clembed_run PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                      LINKER:--gc-sections LINKER:-z,nodelete)
  # Link libstdc++ statically. Preloaded, the system's copy would replace a newer one that the application ships.
  include(CheckLinkerFlag)
  set(CMAKE_REQUIRED_QUIET ON)
  check_linker_flag(CXX -static-libstdc++ CLEMBED_HAS_STATIC_LIBSTDCXX)
  # Not under ThreadSanitizer: it cannot see how a static copy guards local statics, and reports each as a race.
  if(CLEMBED_HAS_STATIC_LIBSTDCXX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_link_options(clembed_run PRIVATE -static-libstdc++)
  endif()
endif()
if(CLEMBED_INSTALL)
  install(TARGETS clembed_run LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/clembed")
endif()
