add_executable(clembed_random_runner runner.cpp)
_clembed_own_target(clembed_random_runner)
target_compile_definitions(clembed_random_runner PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_random_runner PRIVATE clembed::opencl clembed::opencl_headers)

# random_test(<selector> <driver> <tool>...): skipped unless each tool, such as clang, is found.
function(random_test selector driver)
  string(REGEX REPLACE ":.*" "" name ${selector})
  clembed_test(
    fuzz.random.${name} DRIVERS ${driver}
    COMMAND ${with_tools} ${ARGN} -- "${CMAKE_CURRENT_SOURCE_DIR}/quick" $<TARGET_FILE:clembed::generator>
            $<TARGET_FILE:clembed_random_runner> ${selector})
endfunction()

random_test(spirv intel,oclgrind,pocl clang llvm-link llvm-spirv)
random_test(nvidia:sm_90 none clang llvm-link libdevice ptxas)
random_test(amd:gfx1030 none clang llvm-link ld.lld rocm-device-libs)
