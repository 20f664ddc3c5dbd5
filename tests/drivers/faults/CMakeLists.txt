# What does not depend on the driver, and what no real driver does on request.

# Declares the target fault_<name>, whose programs are in testing::<name>.
function(fault_kernels name)
  add_opencl_kernels(fault_${name} NAMESPACE testing::${name} HEADER ${name} ${ARGN})
endfunction()

set(CLEMBED_DEVICES platform:oclgrind)
fault_kernels(
  small SOURCES kernels/tiny.cl
  FOR vendor:amd -DVALUE=101
  FOR vendor:intel -DVALUE=102
  FOR name:adreno -DVALUE=103)
fault_kernels(small PROGRAM spare SOURCES kernels/tiny.cl DEVICES none)
fault_kernels(
  small SOURCES kernels/computed.cl
  VARIANT plain "HEADER=\"value.h\""
  OPTIONS -cl-mad-enable -cl-no-signed-zeros)
fault_kernels(
  tuned LIBRARY tuned
  SOURCES kernels/helper.cl
  DEFINITIONS STEP=1
  FOR vendor:amd -DSTEP=5
  FOR name:adreno -DUNNAMED
  DEVICES none)
fault_kernels(portable SOURCES kernels/tiny.cl DEVICES spirv)
fault_kernels(portable SOURCES kernels/caller.cl LINK fault_tuned DEVICES spirv)
fault_kernels(helper LIBRARY helper SOURCES kernels/helper.cl VARIANT one STEP=1 VARIANT two STEP=2)
fault_kernels(caller SOURCES kernels/caller.cl LINK fault_helper VARIANT one VARIANT two)

clembed_test_executable(
  clembed_fault_tests
  c_interface.cpp
  cache.cpp
  cache_folder.cpp
  damage.cpp
  environment.cpp
  failures.cpp
  foreign.cpp
  identity.cpp
  interface.cpp
  several_devices.cpp)
target_link_libraries(clembed_fault_tests PRIVATE fault_small fault_helper fault_caller fault_portable
                                                  clembed_fault_icd ${CMAKE_DL_LIBS})

clembed_test(drivers.faults DRIVERS oclgrind LABELS address COMMAND ${through_fault_icd}
                                                                    $<TARGET_FILE:clembed_fault_tests>)
add_dependencies(clembed_address_tests clembed_fault_tests)
