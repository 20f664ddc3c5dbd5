# Seeded sequences of OpenCL calls give the same answers with and without interception.
set(plain "${CLEMBED_TEST_SUPPORT}/hosts/plain.cl")

# One host, built with and without INTERCEPT. Its text is in SOURCES, so it needs no recording.
add_opencl_kernels(sequence_kernels NAMESPACE testing::sequence SOURCES "${plain}" INTERCEPT
                   VARIANT one VARIANT two N=2)
add_opencl_kernels(sequence_kernels PROGRAM named SOURCES "${plain}" OPTIONS -cl-kernel-arg-info)

add_library(clembed_sequences OBJECT main.cpp sequence.cpp)
_clembed_own_target(clembed_sequences)
set_target_properties(clembed_sequences PROPERTIES UNITY_BUILD ON)
target_compile_options(clembed_sequences PRIVATE -O0)
target_compile_definitions(clembed_sequences PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_link_libraries(clembed_sequences PUBLIC clembed::opencl_headers clembed::opencl clembed::threads)
add_executable(clembed_sequences_plain)
target_link_libraries(clembed_sequences_plain PRIVATE clembed_sequences)
add_executable(clembed_sequences_intercepted)
target_link_libraries(clembed_sequences_intercepted PRIVATE clembed_sequences sequence_kernels)

set(compare "${CMAKE_CURRENT_SOURCE_DIR}/compare" $<TARGET_FILE:clembed_sequences_plain>
            $<TARGET_FILE:clembed_sequences_intercepted> $<TARGET_FILE:clembed_run>)
set(doors executable preload layer executable+preload+layer)
clembed_test(fuzz.intercept.oclgrind DRIVERS oclgrind LABELS address COMMAND ${compare} 6 1 ${doors})
clembed_test(fuzz.intercept.pocl DRIVERS pocl LABELS address thread COMMAND ${compare} 4 4 ${doors})
# The drivers leak, and PoCL's compiler frees with the wrong size. drivers.intercept counts the references.
set_tests_properties(fuzz.intercept.oclgrind fuzz.intercept.pocl
                     PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0:new_delete_type_mismatch=0)
# Not rusticl, which lists kernels in another order in each run.
foreach(driver IN ITEMS intel clover)
  clembed_test(fuzz.intercept.${driver} DRIVERS ${driver} COMMAND ${compare} 2 1 executable)
endforeach()

foreach(sanitizer IN ITEMS address thread)
  add_dependencies(clembed_${sanitizer}_tests clembed_sequences_plain clembed_sequences_intercepted clembed_run)
endforeach()
