add_opencl_kernels(thread_kernels NAMESPACE testing::shared HEADER shared SOURCES sum.cl DEFINITIONS TERM=1)

clembed_test_executable(clembed_concurrency_tests threads.cpp)
target_link_libraries(clembed_concurrency_tests PRIVATE thread_kernels)
add_dependencies(clembed_concurrency_tests clembed_fault_icd)

foreach(driver IN LISTS CLEMBED_CPU_DRIVERS)
  clembed_test(drivers.threads.${driver} DRIVERS ${driver} COMMAND $<TARGET_FILE:clembed_concurrency_tests>
                                                                   --run_test=!threads_share_a_cache)
endforeach()
clembed_test(
  drivers.threads.cache
  DRIVERS pocl
  LABELS thread
  COMMAND ${through_fault_icd} env CLEMBED_FAULT_PRETEND=intel-gpu $<TARGET_FILE:clembed_concurrency_tests>
          --run_test=threads_share_a_cache)
set_tests_properties(drivers.threads.pocl drivers.threads.oclgrind PROPERTIES LABELS thread)
add_dependencies(clembed_thread_tests clembed_concurrency_tests)
