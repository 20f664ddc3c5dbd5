# A blob behaves as its source does, and a build fails exactly when the text is wrong.

# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(NOT TARGET clembed_generator)
  return()
endif()

add_opencl_kernels(parity_kernels PROGRAM groups SOURCES kernels/groups.cl DEVICES native)
add_opencl_kernels(parity_kernels PROGRAM groups_il SOURCES kernels/groups.cl DEVICES spirv)
add_opencl_kernels(parity_kernels PROGRAM groups_il_2 SOURCES kernels/groups.cl OPTIONS -cl-std=CL2.0 DEVICES spirv)
add_opencl_kernels(parity_kernels SOURCES kernels/block.cl OPTIONS -cl-std=CL2.0 DEVICES spirv)

add_executable(clembed_parity_observe observe.cpp "${PROJECT_SOURCE_DIR}/example/basic/opencl_device.cpp")
_clembed_own_target(clembed_parity_observe)
target_compile_options(clembed_parity_observe PRIVATE -O0)
target_include_directories(clembed_parity_observe PRIVATE "${PROJECT_SOURCE_DIR}/example/basic")
target_link_libraries(clembed_parity_observe PRIVATE parity_kernels clembed_internals)

get_directory_property(variables DIRECTORY ../consumers DEFINITION variables)
list(APPEND variables "OBSERVE=$<TARGET_FILE:clembed_parity_observe>")

# parity_test(<script> [<case>])
function(parity_test script)
  string(JOIN "." name parity ${script} ${ARGN})
  clembed_test(${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed_clembed ENVIRONMENT "${variables}")
endfunction()

foreach(script IN ITEMS identity inspect_settings listing offline_blobs surroundings tool_sets)
  parity_test(${script})
endforeach()

foreach(case IN ITEMS intel clover rocm)
  parity_test(launches ${case})
endforeach()

foreach(case IN ITEMS pocl rusticl oclgrind intel clang ocloc)
  parity_test(verdicts ${case})
endforeach()
