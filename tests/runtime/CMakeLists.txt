set(through_fault_icd "${CMAKE_CURRENT_SOURCE_DIR}/../fault_icd/interpose" $<TARGET_FILE:clembed_fault_icd>)

add_subdirectory(drivers)
add_subdirectory(faults)
add_subdirectory(threads)

clembed_test(
  runtime.old_loader COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/old_loader" "${CMAKE_CXX_COMPILER}" "${OpenCL_INCLUDE_DIR}"
                             $<TARGET_FILE:clembed_runtime> $<TARGET_FILE:clembed_runtime_no_link>)

# The benchmark's two hosts, linked without --gc-sections.
foreach(host with_load with_runtime)
  add_executable(clembed_host_${host} ../bench/src/footprint.cpp)
  _clembed_own_target(clembed_host_${host})
  string(TOUPPER ${host} macro)
  target_compile_definitions(clembed_host_${host} PRIVATE ${macro} CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(clembed_host_${host} PRIVATE clembed::runtime)
endforeach()
clembed_test(runtime.load_only COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/load_only" $<TARGET_FILE:clembed_host_with_load>
                                       $<TARGET_FILE:clembed_host_with_runtime>)
