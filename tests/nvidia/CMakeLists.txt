# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(NOT TARGET clembed_generator)
  return()
endif()

add_library(clembed_stand_in_cuda SHARED stand_in_cuda.cpp)
_clembed_own_target(clembed_stand_in_cuda)
set_target_properties(clembed_stand_in_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1 CXX_VISIBILITY_PRESET default)

# The tests link it with the one program that they compile.
add_library(clembed_nvidia_host STATIC host.cpp ../consumers/support/probe.cpp)
_clembed_own_target(clembed_nvidia_host)
target_compile_definitions(clembed_nvidia_host PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_nvidia_host PRIVATE clembed::runtime)

foreach(script own_cubin linker packs_and_ptxas like_the_driver gaps for_clauses handed_over)
  clembed_test(
    nvidia.${script}
    DRIVERS oclgrind
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../fault_icd/interpose" $<TARGET_FILE:clembed_fault_icd>
            "${CMAKE_CURRENT_SOURCE_DIR}/${script}" $<TARGET_FILE:clembed::generator>
            $<TARGET_FILE_DIR:clembed_stand_in_cuda> "${CMAKE_CXX_COMPILER}" $<TARGET_FILE:clembed_nvidia_host>
            $<TARGET_FILE:clembed::runtime>)
endforeach()
