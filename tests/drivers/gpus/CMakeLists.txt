# AMD's and Intel's real GPU drivers, which start without a GPU. `tests/run gpu_drivers` installs them, and runs these.

# The scripts link this host with their own kernels.
add_library(clembed_gpu_host OBJECT host.cpp)
_clembed_own_target(clembed_gpu_host)
target_compile_options(clembed_gpu_host PRIVATE -O0)
target_compile_definitions(clembed_gpu_host PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_gpu_host PRIVATE clembed::runtime)

set(host $<TARGET_OBJECTS:clembed_gpu_host>)
foreach(driver IN ITEMS intel_22 intel_current rocm)
  clembed_script_test(offline_blobs.${driver} ${driver} ${host})
  clembed_script_test(own_blobs.${driver} ${driver} ${host})
  clembed_script_test(macros.${driver} ${driver} $<TARGET_FILE:clembed_macro_predictions>)
endforeach()
clembed_script_test(khronos_loader intel_current ${host})

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS gpu_drivers)
