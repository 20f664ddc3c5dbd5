# A blob accepts the launches that its source does, and no others.
add_opencl_kernels(parity_kernels PROGRAM groups SOURCES kernels/groups.cl DEVICES native)
add_opencl_kernels(parity_kernels PROGRAM groups_il SOURCES kernels/groups.cl DEVICES spirv)
add_opencl_kernels(parity_kernels PROGRAM groups_il_2 SOURCES kernels/groups.cl OPTIONS -cl-std=CL2.0 DEVICES spirv)
add_opencl_kernels(parity_kernels SOURCES kernels/block.cl OPTIONS -cl-std=CL2.0 DEVICES spirv)

add_executable(clembed_parity_observe observe.cpp "${PROJECT_SOURCE_DIR}/example/basic/opencl_device.cpp")
_clembed_own_target(clembed_parity_observe)
target_compile_options(clembed_parity_observe PRIVATE -O0)
target_include_directories(clembed_parity_observe PRIVATE "${PROJECT_SOURCE_DIR}/example/basic")
target_link_libraries(clembed_parity_observe PRIVATE parity_kernels clembed_internals)

foreach(case IN ITEMS intel clover rocm)
  clembed_script_test(same_as_source.${case} ${case} $<TARGET_FILE:clembed_parity_observe>)
endforeach()
