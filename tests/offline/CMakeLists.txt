# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(NOT TARGET clembed_generator)
  return()
endif()

include(kernels.cmake)

add_executable(clembed_offline_compare compare.cpp predictions.cpp
                                       "${PROJECT_SOURCE_DIR}/example/basic/opencl_device.cpp")
_clembed_own_target(clembed_offline_compare)
target_compile_options(clembed_offline_compare PRIVATE -O0)
target_include_directories(clembed_offline_compare PRIVATE "${PROJECT_SOURCE_DIR}/example/basic")
target_link_libraries(clembed_offline_compare PRIVATE offline_kernels offline_sourceless clembed_internals)

clembed_test_executable(clembed_selection_tests selection_test.cpp)
target_link_libraries(clembed_selection_tests PRIVATE clembed::runtime_no_link)
clembed_test(offline.selection COMMAND $<TARGET_FILE:clembed_selection_tests>)

# The tests look for tools where this tree's kernels did.
_clembed_program_folders(folders)
list(TRANSFORM folders PREPEND --tool-folder=)
list(JOIN folders "\n" folders)
file(GENERATE OUTPUT folders.rsp CONTENT "${folders}\n")

# offline_test(<name> <driver> <tools> <command>...): skipped unless each tool, such as clang, is found.
function(offline_test name driver tools)
  clembed_test(offline.${name} DRIVERS ${driver} COMMAND "${here}/with_tools" $<TARGET_FILE:clembed::generator>
                                                         "${CMAKE_CURRENT_BINARY_DIR}/folders.rsp" ${tools} -- ${ARGN})
endfunction()

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(spirv_tools clang llvm-link llvm-spirv spirv-val)
set(amd_tools clang llvm-link ld.lld rocm-device-libs)
set(intel_tools ocloc)
set(nvidia_tools clang llvm-link libdevice ptxas)
set(debian_tools ${spirv_tools} ${amd_tools} ${intel_tools})
set(compare $<TARGET_FILE:clembed_offline_compare>)

foreach(driver intel clover pocl)
  offline_test(spirv_on_${driver} ${driver} "${spirv_tools}" "${here}/same_as_source" ${driver} ${compare})
endforeach()

foreach(driver IN LISTS CLEMBED_CPU_DRIVERS)
  clembed_test(offline.macros_of_${driver} DRIVERS ${driver} COMMAND ${compare} any predictions)
endforeach()

foreach(vendor amd intel nvidia)
  offline_test(handed_to_${vendor} oclgrind "${${vendor}_tools}" "${here}/../fault_icd/interpose"
               $<TARGET_FILE:clembed_fault_icd> "${here}/handed_over" ${vendor} ${compare})
endforeach()

foreach(group debian nvidia)
  offline_test(messages_${group} none "${${group}_tools}" "${here}/messages" ${group}
               $<TARGET_FILE:clembed::generator>)
endforeach()

# The nvidia: blobs of these cases run only on a GPU. docs/testing.md has the steps.
offline_test(known_faults intel "${spirv_tools};${nvidia_tools}" "${here}/known_faults_here"
             $<TARGET_FILE:clembed::generator> $<TARGET_FILE:clembed_run> $<TARGET_FILE:clembed_random_runner>)

offline_test(two_folders oclgrind "${debian_tools};${nvidia_tools}" "${here}/two_folders" "${CMAKE_COMMAND}"
             "${PROJECT_BINARY_DIR}")

# This one is a whole project, in the environment of tests/consumers.
get_directory_property(variables DIRECTORY ../consumers DEFINITION variables)
clembed_test(offline.newer_llvm LABELS slow COMMAND "${here}/newer_llvm" $<TARGET_OBJECTS:clembed_offline_compare>)
set_tests_properties(offline.newer_llvm PROPERTIES FIXTURES_REQUIRED installed_clembed ENVIRONMENT "${variables}")
