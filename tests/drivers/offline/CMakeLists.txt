# Blobs from the offline compilers, on a CPU driver that can run them or on the fault ICD posing as a GPU.
include(kernels.cmake)

add_executable(clembed_offline_compare compare.cpp "${PROJECT_SOURCE_DIR}/example/basic/opencl_device.cpp")
_clembed_own_target(clembed_offline_compare)
target_compile_options(clembed_offline_compare PRIVATE -O0)
target_include_directories(clembed_offline_compare PRIVATE "${PROJECT_SOURCE_DIR}/example/basic")
target_link_libraries(clembed_offline_compare PRIVATE offline_kernels offline_sourceless clembed_internals)

set(compare $<TARGET_FILE:clembed_offline_compare>)

foreach(driver intel clover pocl)
  clembed_script_test(same_as_source.${driver} ${driver} ${compare})
endforeach()

foreach(vendor amd intel nvidia)
  clembed_script_test(handed_over.${vendor} ${vendor} ${compare})
endforeach()
