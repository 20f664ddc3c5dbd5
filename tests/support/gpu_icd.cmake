# The target clembed_gpu_icd, for the tests and for the benchmark's own project.
add_library(clembed_gpu_icd MODULE "${CMAKE_CURRENT_LIST_DIR}/gpu_icd.cpp")
_clembed_own_target(clembed_gpu_icd)
set_target_properties(clembed_gpu_icd PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(clembed_gpu_icd PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(clembed_gpu_icd PRIVATE clembed::opencl_headers ${CMAKE_DL_LIBS})
