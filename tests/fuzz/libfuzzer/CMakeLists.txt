option(CLEMBED_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
if(NOT CLEMBED_FUZZ)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "clembed: CLEMBED_FUZZ needs libFuzzer. Configure with -DCMAKE_CXX_COMPILER=clang++.")
endif()

# The runtime is compiled once, for the fuzzers and the other tests. Tracing the checksum would only slow them.
target_compile_options(clembed_core PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(clembed_objects PRIVATE -fsanitize=fuzzer-no-link)
set_property(SOURCE "${PROJECT_SOURCE_DIR}/runtime/src/core/support/digest.cpp" TARGET_DIRECTORY clembed_core APPEND
             PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
foreach(runtime clembed_runtime clembed_runtime_no_link)
  target_link_options(${runtime} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

# clembed_fuzzer(<name> <seed folder> <runs> [<further source>...])
function(clembed_fuzzer name seeds runs)
  set(target clembed_fuzz_${name})
  add_executable(${target} ${name}_fuzzer.cpp ${ARGN})
  _clembed_own_target(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  target_include_directories(${target} PRIVATE ../.. "${PROJECT_SOURCE_DIR}/generator")
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${target} PRIVATE clembed::runtime_no_link clembed_internals Boost::headers)
  add_dependencies(clembed_address_tests ${target})
  clembed_test(
    fuzz.libfuzzer.${name} LABELS address COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fuzz" $<TARGET_FILE:${target}>
                                                  "${CMAKE_CURRENT_SOURCE_DIR}/${seeds}" -seed=1 -runs=${runs})
endfunction()

clembed_fuzzer(container ../../fixtures/format-1 10000)
set(sources "${PROJECT_SOURCE_DIR}/generator/sources")
clembed_fuzzer(flatten sources 5000 "${sources}/encoding.cpp" "${sources}/raw_string.cpp")
