# What the runtime's archives need from a host, and what they add to it.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(archives $<TARGET_FILE:clembed_runtime> $<TARGET_FILE:clembed_runtime_no_link>)

clembed_test(unit.linkage.no_static_initialisers COMMAND "${here}/no_static_initialisers.sh" ${archives})
clembed_test(unit.linkage.old_loader COMMAND "${here}/old_loader.sh" "${CMAKE_CXX_COMPILER}" "${OpenCL_INCLUDE_DIR}"
                                             ${archives})

foreach(host IN ITEMS without_runtime with_load with_runtime)
  add_library(clembed_${host} OBJECT host.cpp)
  _clembed_own_target(clembed_${host})
  string(TOUPPER ${host} macro)
  target_compile_definitions(clembed_${host} PRIVATE ${macro} CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(clembed_${host} PUBLIC clembed::runtime)

  add_executable(clembed_host_${host})
  target_link_libraries(clembed_host_${host} PRIVATE clembed_${host})

  add_executable(clembed_trimmed_${host})
  target_link_libraries(clembed_trimmed_${host} PRIVATE clembed_${host})
  target_link_options(clembed_trimmed_${host} PRIVATE LINKER:--gc-sections,--strip-all)
  if(CLEMBED_COMPRESSION AND NOT host STREQUAL "without_runtime")
    # A shared zstd comes first on the command line, so that the static one adds nothing to the size.
    target_link_options(clembed_trimmed_${host} PRIVATE LINKER:--no-as-needed,-lzstd)
  endif()
  list(APPEND trimmed $<TARGET_FILE:clembed_trimmed_${host}>)
endforeach()

clembed_test(unit.linkage.load_only COMMAND "${here}/load_only.sh" $<TARGET_FILE:clembed_host_with_load>
                                            $<TARGET_FILE:clembed_host_with_runtime>)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  clembed_test(unit.linkage.size COMMAND "${here}/size.sh" ${trimmed})
endif()
