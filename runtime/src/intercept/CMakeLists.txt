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

add_library(
  clembed_door OBJECT
  build_call.cpp
  builds.cpp
  bypass.cpp
  door.cpp
  door_stores.cpp
  extensions.cpp
  handles.cpp
  hidden_program.cpp
  imports.cpp
  kernels.cpp
  launches.cpp
  links.cpp
  loader.cpp
  lookup.cpp
  process_door.cpp
  programs.cpp
  reporter.cpp)
_clembed_intercept_part(clembed_door)
# One unity file, since compiling the standard headers is most of the time for each source.
set_target_properties(clembed_door PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Adds clembed::<name>, which an INTERCEPT target links.
function(_clembed_add_intercept name runtime)
  add_library(clembed_${name} STATIC $<TARGET_OBJECTS:clembed_door>)
  add_library(clembed::${name} ALIAS clembed_${name})
  _clembed_intercept_part(clembed_${name})
  set_target_properties(clembed_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(clembed_${name} PUBLIC ${runtime} ${CMAKE_DL_LIBS})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # An inner door may keep pointers to the catalogs, so a library that holds them must never be unloaded.
    target_link_options(clembed_${name} INTERFACE LINKER:-z,nodelete)
  endif()
endfunction()

# Adds clembed::<name>, the object file that defines OpenCL's entry points with that visibility.
function(_clembed_add_symbols name visibility)
  add_library(clembed_${name} OBJECT symbols.cpp)
  add_library(clembed::${name} ALIAS clembed_${name})
  _clembed_intercept_part(clembed_${name})
  set_target_properties(clembed_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_definitions(clembed_${name} PRIVATE CLEMBED_DOOR_KIND=symbols CLEMBED_SYMBOL_VISIBILITY=${visibility})
  add_dependencies(clembed_intercept clembed_${name})
endfunction()

_clembed_add_intercept(intercept clembed::runtime)
_clembed_add_intercept(intercept_no_link clembed::runtime_no_link)
target_sources(clembed_intercept_no_link PRIVATE no_symbols.cpp)

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_sources(clembed_intercept PRIVATE symbols.cpp)
  target_compile_definitions(clembed_intercept PRIVATE CLEMBED_DOOR_KIND=symbols
                                                       CLEMBED_SYMBOL_VISIBILITY=CLEMBED_HIDDEN)
else()
  # The entry points are linked as an object file, since --exclude-libs hides what comes from an archive.
  _clembed_add_symbols(symbols CLEMBED_VISIBLE)
  _clembed_add_symbols(hidden_symbols CLEMBED_HIDDEN)
  set(in_executable "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  target_link_libraries(
    clembed_intercept
    INTERFACE "$<IF:${in_executable},$<TARGET_OBJECTS:clembed::symbols>,$<TARGET_OBJECTS:clembed::hidden_symbols>>")
  # An executable exports only the symbols that the libraries on its link line use. Plug-ins need every entry point.
  file(READ entry_points.hpp table)
  string(REGEX REPLACE "define CLEMBED_WATCHED.*" "" table "${table}")
  string(REGEX MATCHALL "X\\([a-z_*]+, cl[A-Za-z]+" exports "${table}")
  list(TRANSFORM exports REPLACE "^.* " "LINKER:--export-dynamic-symbol=")
  target_link_options(clembed_intercept INTERFACE ${exports})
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
  target_sources(clembed_run PRIVATE preloaded.cpp symbols.cpp)
  target_compile_definitions(clembed_run PRIVATE CLEMBED_DOOR_KIND=preloaded CLEMBED_SYMBOL_VISIBILITY=CLEMBED_VISIBLE)
  # Its dlsym() must end in a jump, and runs before a sanitizer has started.
  set_source_files_properties(
    preloaded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                             COMPILE_OPTIONS "-O2;-foptimize-sibling-calls;-fno-sanitize=all")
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
else()
  target_sources(clembed_run PRIVATE no_symbols.cpp)
endif()
if(CLEMBED_INSTALL)
  install(TARGETS clembed_run LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/clembed")
endif()
