include(../cmake/generator_dependencies.cmake)
if(NOT OpenCL_LIBRARY)
  message(FATAL_ERROR "clembed: the OpenCL loader is missing. Install ocl-icd-opencl-dev, or set OpenCL_LIBRARY.")
endif()

# Before a parent project's folders, which may hold headers of the same names.
include_directories(BEFORE . ../runtime/include ../runtime/src)

# Everything but the command line, so that the tests can link it.
add_library(clembed_generator_core STATIC)
target_include_directories(clembed_generator_core PUBLIC .)
target_link_libraries(clembed_generator_core PUBLIC clembed::runtime clembed_internals clembed::threads
                                                    clembed_generator_libraries)
if(CLEMBED_COMPRESSION)
  target_include_directories(clembed_generator_core SYSTEM PRIVATE "${CLEMBED_ZSTD_INCLUDE_DIR}")
endif()

add_executable(clembed_generator main.cpp)
add_executable(clembed::generator ALIAS clembed_generator)
target_compile_definitions(clembed_generator PRIVATE "CLEMBED_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(clembed_generator PRIVATE clembed_generator_core)
set_target_properties(clembed_generator PROPERTIES OUTPUT_NAME clembed EXPORT_NAME generator
                                                   INSTALL_RPATH_USE_LINK_PATH ON)

# A folder includes only those above it. .ci/layers checks that.
add_subdirectory(system)
add_subdirectory(packs)
add_subdirectory(sources)
add_subdirectory(worker)
add_subdirectory(backends/common)
add_subdirectory(backends/driver)
add_subdirectory(backends/ir)
add_subdirectory(backends/clang)
add_subdirectory(backends/spirv)
add_subdirectory(backends/amd)
add_subdirectory(backends/intel)
add_subdirectory(backends/nvidia/ptx)
add_subdirectory(backends/nvidia/clang)
add_subdirectory(backends/nvidia)
add_subdirectory(backends/pocl)
add_subdirectory(backends)
add_subdirectory(typed)
add_subdirectory(programs)
add_subdirectory(inspect)
add_subdirectory(emit)
add_subdirectory(commands)

# A project that fetches clembed waits for this to compile, and the standard headers are most of each file. The
# generator's own time goes to the core, zstd and the compilers, so one that is not installed is barely optimised.
set(optimisation -Os)
if(NOT CLEMBED_INSTALL)
  set(optimisation -Og -g0)
endif()
foreach(target clembed_generator_core clembed_generator)
  _clembed_own_target(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 48)
  target_compile_options(${target} PRIVATE "$<${_clembed_optimising}:${optimisation}>")
endforeach()
