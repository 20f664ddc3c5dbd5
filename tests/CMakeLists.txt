find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS unit_test_framework)

set(CLEMBED_TEST_SUPPORT "${CMAKE_CURRENT_SOURCE_DIR}/support")
set(CLEMBED_CPU_DRIVERS pocl rusticl clover oclgrind intel)

# Kernels in this tree are compiled for every CPU driver that is installed.
execute_process(
  COMMAND bash -c "source \"$0\" && write_vendors \"$1\" all && driver_environment \"$1\""
          "${CLEMBED_TEST_SUPPORT}/shell/drivers.sh" "${CMAKE_CURRENT_BINARY_DIR}/vendors"
  OUTPUT_VARIABLE CLEMBED_ENVIRONMENT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" CLEMBED_ENVIRONMENT "${CLEMBED_ENVIRONMENT}")

# The prefixes of two CUDA releases, each with bin/ptxas and nvvm/libdevice. tests/run installs them.
foreach(release IN ITEMS 12 13)
  set(CLEMBED_TEST_CUDA_${release} "$ENV{CLEMBED_TEST_CUDA_${release}}")
  if(NOT CLEMBED_TEST_CUDA_${release})
    set(CLEMBED_TEST_CUDA_${release} "$ENV{HOME}/.cache/clembed-tests/cuda-${release}")
  endif()
endforeach()
list(APPEND CMAKE_PROGRAM_PATH "${CLEMBED_TEST_CUDA_12}/bin")

add_library(clembed_test_main OBJECT support/main.cpp)
_clembed_own_target(clembed_test_main)
target_include_directories(clembed_test_main PUBLIC .)
target_link_libraries(clembed_test_main PUBLIC Boost::unit_test_framework clembed_internals)

# clembed_test_executable(<target> <source>...): a Boost.Test program. Its files are compiled as one, since
# Boost.Test's headers cost more than the tests do.
function(clembed_test_executable target)
  add_executable(${target} ${ARGN})
  _clembed_own_target(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE clembed_test_main)
endfunction()

# clembed_test(<name> [DRIVERS <driver>...] [LABELS <label>...] COMMAND <command>...): a test that sees those
# drivers and no others. The labels `address` and `thread` make tests/run repeat it under that sanitizer.
# The labels `slow` and `gpu_drivers` leave it to `tests/run slow` and `tests/run gpu_drivers`.
function(clembed_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DRIVERS;LABELS;COMMAND")
  if(NOT arg_DRIVERS)
    set(arg_DRIVERS none)
  endif()
  list(JOIN arg_DRIVERS "," drivers)
  add_test(NAME ${name} COMMAND "${CLEMBED_TEST_SUPPORT}/with_drivers" "${drivers}" ${arg_COMMAND})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS "${arg_LABELS}")
endfunction()

# Put this before a COMMAND, and the fault ICD stands in front of the test's one driver.
set(through_fault_icd "${CLEMBED_TEST_SUPPORT}/fault_icd/interpose" $<TARGET_FILE:clembed_fault_icd>)

# The test projects.install fills this folder before any script runs.
set(installed_prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")

# clembed_script_test(<script>[.<case>] [<argument>...]): runs <script>.sh, which sources support/helpers.sh and asks
# for its own drivers and tools. In tests/projects, `cmake/layouts.make` gives the test projects.cmake.layouts.make.
function(clembed_script_test script)
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}/tests" "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  string(REPLACE "/" "." name "${name}")
  cmake_path(REPLACE_EXTENSION script .sh)
  clembed_test(${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set(variables
      "CLEMBED_PREFIX=${installed_prefix}"
      "CLEMBED_BINARY_DIR=${PROJECT_BINARY_DIR}"
      "CMAKE_COMMAND=${CMAKE_COMMAND}"
      "CXX=${CMAKE_CXX_COMPILER}"
      "CXXFLAGS=${CMAKE_CXX_FLAGS}"
      "FAULT_ICD=$<TARGET_FILE:clembed_fault_icd>"
      "GPU_ICD=$<TARGET_FILE:clembed_gpu_icd>"
      "PROBE_LIBRARY=$<TARGET_FILE:clembed_test_probe>")
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed_clembed ENVIRONMENT "${variables}")
endfunction()

# What the sanitizers' build trees need for the tests with those labels.
add_custom_target(clembed_address_tests COMMENT "Built the tests for ASan and UBSan")
add_custom_target(clembed_thread_tests COMMENT "Built the tests for ThreadSanitizer")

add_subdirectory(support/fault_icd)
include(support/gpu_icd.cmake)
add_subdirectory(unit)
add_subdirectory(drivers)
add_subdirectory(fuzz)

# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(TARGET clembed_generator)
  add_subdirectory(support/probe)
  add_subdirectory(projects)
  add_subdirectory(by_hand/nvidia_gpu)
  add_subdirectory(bench)
endif()
