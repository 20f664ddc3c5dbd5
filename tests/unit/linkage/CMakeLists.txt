# What the runtime's archives need from a host, and what they add to it.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(archives $<TARGET_FILE:clembed_runtime> $<TARGET_FILE:clembed_runtime_no_link>)

clembed_test(unit.linkage.no_static_initialisers COMMAND "${here}/no_static_initialisers.sh" ${archives})
clembed_test(unit.linkage.old_loader COMMAND "${here}/old_loader.sh" "${CMAKE_CXX_COMPILER}" "${OpenCL_INCLUDE_DIR}"
                                             ${archives})

# The benchmark's two hosts, linked without --gc-sections.
foreach(host with_load with_runtime)
  add_executable(clembed_host_${host} ../../bench/src/footprint.cpp)
  _clembed_own_target(clembed_host_${host})
  string(TOUPPER ${host} macro)
  target_compile_definitions(clembed_host_${host} PRIVATE ${macro} CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(clembed_host_${host} PRIVATE clembed::runtime)
endforeach()
clembed_test(unit.linkage.load_only COMMAND "${here}/load_only.sh" $<TARGET_FILE:clembed_host_with_load>
                                            $<TARGET_FILE:clembed_host_with_runtime>)
