# Interception. bench/ holds what is run by hand.

# One host, built with and without INTERCEPT. Its text is in SOURCES, so it needs no recording.
add_opencl_kernels(sequence_kernels NAMESPACE testing::sequence SOURCES differential/plain.cl INTERCEPT
                   VARIANT one VARIANT two N=2)
add_opencl_kernels(sequence_kernels PROGRAM named SOURCES differential/plain.cl OPTIONS -cl-kernel-arg-info)

add_library(clembed_sequences OBJECT differential/main.cpp differential/sequence.cpp)
_clembed_own_target(clembed_sequences)
set_target_properties(clembed_sequences PROPERTIES UNITY_BUILD ON)
target_compile_options(clembed_sequences PRIVATE -O0)
target_compile_definitions(clembed_sequences PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_link_libraries(clembed_sequences PUBLIC clembed::opencl_headers clembed::opencl clembed::threads)
add_executable(clembed_sequences_plain)
target_link_libraries(clembed_sequences_plain PRIVATE clembed_sequences)
add_executable(clembed_sequences_intercepted)
target_link_libraries(clembed_sequences_intercepted PRIVATE clembed_sequences sequence_kernels)

set(compare "${CMAKE_CURRENT_SOURCE_DIR}/differential/compare" $<TARGET_FILE:clembed_sequences_plain>
            $<TARGET_FILE:clembed_sequences_intercepted> $<TARGET_FILE:clembed_run>)
set(doors executable preload layer executable+preload+layer)
clembed_test(intercept.differential.oclgrind DRIVERS oclgrind LABELS address COMMAND ${compare} 6 1 ${doors})
clembed_test(intercept.differential.pocl DRIVERS pocl LABELS address thread COMMAND ${compare} 4 4 ${doors})
# The drivers leak, and PoCL's compiler frees with the wrong size. intercept.door counts the references.
set_tests_properties(intercept.differential.oclgrind intercept.differential.pocl
                     PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0:new_delete_type_mismatch=0)
# Not rusticl, which lists kernels in another order in each run.
foreach(driver IN ITEMS intel clover)
  clembed_test(intercept.differential.${driver} DRIVERS ${driver} COMMAND ${compare} 2 1 executable)
endforeach()

clembed_test_executable(clembed_door_tests door_test.cpp fork_test.cpp $<TARGET_OBJECTS:clembed_door>)
add_opencl_kernels(door_kernels NAMESPACE testing::door SOURCES differential/plain.cl DEVICES platform:oclgrind)
target_link_libraries(clembed_door_tests PRIVATE door_kernels clembed_fault_icd ${CMAKE_DL_LIBS})
target_compile_definitions(clembed_door_tests PRIVATE "PLAIN_CL=\"${CMAKE_CURRENT_SOURCE_DIR}/differential/plain.cl\"")
clembed_test(
  intercept.door
  DRIVERS oclgrind
  LABELS address
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../fault_icd/interpose" $<TARGET_FILE:clembed_fault_icd>
          $<TARGET_FILE:clembed_door_tests>)

set(hosts clembed_sequences_plain clembed_sequences_intercepted clembed_run)
add_custom_target(clembed_intercept_tests ALL COMMENT "Built the tests of interception")
add_dependencies(clembed_intercept_tests ${hosts} clembed_door_tests)
add_dependencies(clembed_address_tests clembed_intercept_tests)
add_dependencies(clembed_thread_tests ${hosts})

# Whole projects, in the manner and the environment of tests/consumers.
get_directory_property(variables DIRECTORY ../consumers DEFINITION variables)

# intercept_test(<script>[.<case>] [<argument>...])
function(intercept_test name)
  cmake_path(GET name STEM script)
  clembed_test(intercept.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${ARGN})
  set_tests_properties(intercept.${name} PROPERTIES FIXTURES_REQUIRED installed_clembed ENVIRONMENT "${variables}")
endfunction()

foreach(script IN ITEMS keyword reach run surroundings)
  intercept_test(${script})
endforeach()
intercept_test(surroundings.privileged privileged)
foreach(driver IN ITEMS intel oclgrind pocl twins)
  intercept_test(variables.${driver} ${driver})
endforeach()

foreach(driver IN LISTS CLEMBED_CPU_DRIVERS)
  clembed_test(intercept.as_written.${driver} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/as_written.sh" ${driver})
  set_tests_properties(intercept.as_written.${driver} PROPERTIES FIXTURES_REQUIRED installed_clembed
                                                                 ENVIRONMENT "${variables}")
endforeach()
set_tests_properties(intercept.as_written.pocl intercept.as_written.clover intercept.as_written.rusticl
                     PROPERTIES LABELS slow)
