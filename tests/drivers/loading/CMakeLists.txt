# What every real driver must do. docs/testing.md says how to run it on another machine's GPU.

# Not Clover: it has no printf, and its compiler aborts on the rest.
set(feature_devices DEVICES platform:portable platform:rusticl platform:oclgrind platform:intel)
include(kernels.cmake)

clembed_test_executable(clembed_driver_tests building.cpp diagnostics.cpp features.cpp first_launch.cpp linking.cpp
                        loading.cpp)
target_link_libraries(clembed_driver_tests PRIVATE ${driver_kernel_targets})

foreach(driver IN LISTS CLEMBED_CPU_DRIVERS)
  clembed_test(drivers.loading.${driver} DRIVERS ${driver} LABELS address
               COMMAND $<TARGET_FILE:clembed_driver_tests>)
  # The drivers leak, and Oclgrind deletes an image as its base class. The runtime's own leaks show in drivers.faults.
  set_property(TEST drivers.loading.${driver} PROPERTY ENVIRONMENT
                                                       ASAN_OPTIONS=detect_leaks=0:new_delete_type_mismatch=0)
endforeach()
set_property(TEST drivers.loading.pocl APPEND PROPERTY ENVIRONMENT "POCL_DEVICES=pthread pthread")
add_dependencies(clembed_address_tests clembed_driver_tests)

set(kit_parts
    "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}" "${OpenCL_INCLUDE_DIR}" "${CLEMBED_ZSTD_INCLUDE_DIR}"
    "${CLEMBED_ZSTD_LIBRARY}" $<TARGET_FILE:Boost::unit_test_framework> $<TARGET_OBJECTS:clembed_driver_tests>
    $<TARGET_OBJECTS:clembed_test_main>)
add_custom_target(clembed_driver_kit COMMAND "${PROJECT_SOURCE_DIR}/tests/by_hand/driver_kit/assemble" ${kit_parts}
                  COMMAND_EXPAND_LISTS VERBATIM)
add_dependencies(clembed_driver_kit clembed_driver_tests clembed_runtime_no_link)

clembed_test(drivers.loading.newest_pocl DRIVERS newest_pocl LABELS slow
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/newest_pocl.sh" ${kit_parts})
