# Configured by itself, this folder tests the installed clembed that CMAKE_PREFIX_PATH leads to.
cmake_minimum_required(VERSION 3.21...4.1)

set(sources comparison.cpp differential_test.cpp draft.cpp fixed_cases.cpp ordinary_constructs.cpp project.cpp
            random_case.cpp tricky_includes.cpp tricky_text.cpp)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(clembed_differential CXX)
  find_package(clembed REQUIRED)
  find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS unit_test_framework)
  add_executable(clembed_differential_tests ${sources} ../../support/main.cpp)
  set_target_properties(clembed_differential_tests PROPERTIES UNITY_BUILD ON)
  target_include_directories(clembed_differential_tests PRIVATE ../..)
  target_compile_definitions(clembed_differential_tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(clembed_differential_tests PRIVATE Boost::unit_test_framework)
else()
  clembed_test_executable(clembed_differential_tests ${sources})
  add_dependencies(clembed_differential_tests clembed_generator)
endif()
target_link_libraries(clembed_differential_tests PRIVATE clembed::runtime)
target_compile_definitions(clembed_differential_tests
                           PRIVATE "CLEMBED_EXECUTABLE=\"$<TARGET_FILE:clembed::generator>\"")

if(COMMAND clembed_test)
  set(executable $<TARGET_FILE:clembed_differential_tests>)
  clembed_test(fuzz.differential.oclgrind DRIVERS oclgrind COMMAND env CLEMBED_TEST_SEEDS=1-45 ${executable})
  clembed_test(fuzz.differential.intel DRIVERS intel COMMAND env CLEMBED_TEST_SEEDS=1-7 ${executable})
  foreach(driver IN ITEMS pocl rusticl)
    clembed_test(fuzz.differential.${driver} DRIVERS ${driver} COMMAND ${executable} --run_test=fixed)
  endforeach()
endif()
