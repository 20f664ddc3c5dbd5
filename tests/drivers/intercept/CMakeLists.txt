set(plain "${CLEMBED_TEST_SUPPORT}/hosts/plain.cl")
add_opencl_kernels(door_kernels NAMESPACE testing::door SOURCES "${plain}" DEVICES platform:oclgrind)

clembed_test_executable(clembed_door_tests door_test.cpp fork_test.cpp $<TARGET_OBJECTS:clembed_door>
                        "${PROJECT_SOURCE_DIR}/runtime/src/intercept/no_symbols.cpp")
target_link_libraries(clembed_door_tests PRIVATE door_kernels clembed_fault_icd ${CMAKE_DL_LIBS})
target_compile_definitions(clembed_door_tests PRIVATE "PLAIN_CL=\"${plain}\"")
add_dependencies(clembed_address_tests clembed_door_tests)

clembed_test(drivers.intercept DRIVERS oclgrind LABELS address COMMAND ${through_fault_icd}
                                                                       $<TARGET_FILE:clembed_door_tests>)
