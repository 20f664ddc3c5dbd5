# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(NOT TARGET clembed_generator)
  return()
endif()

# The tests link it with the one program that they compile.
add_library(clembed_nvidia_host STATIC host.cpp ../consumers/support/probe.cpp)
_clembed_own_target(clembed_nvidia_host)
target_compile_definitions(clembed_nvidia_host PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(clembed_nvidia_host PRIVATE clembed::runtime)

foreach(script own_cubin without_ptxas packs_and_ptxas like_the_driver gaps for_clauses handed_over)
  clembed_test(
    nvidia.${script}
    DRIVERS oclgrind
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/../fault_icd/interpose" $<TARGET_FILE:clembed_fault_icd>
            "${CMAKE_CURRENT_SOURCE_DIR}/${script}" $<TARGET_FILE:clembed::generator>
            "${CMAKE_CXX_COMPILER}" $<TARGET_FILE:clembed_nvidia_host>
            $<TARGET_FILE:clembed::runtime>)
endforeach()
