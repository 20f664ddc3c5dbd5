add_executable(clembed_random_runner runner.cpp)
_clembed_own_target(clembed_random_runner)
target_compile_definitions(clembed_random_runner PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_random_runner PRIVATE clembed::opencl clembed::opencl_headers)

foreach(selector IN ITEMS spirv nvidia:sm_90 amd:gfx1030)
  string(REGEX REPLACE ":.*" "" vendor ${selector})
  clembed_script_test(quick.${vendor} ${selector} $<TARGET_FILE:clembed_random_runner>)
endforeach()
