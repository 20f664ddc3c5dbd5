# A sanitizer's tree borrows the executable, and builds only what these tests link.
if(NOT TARGET clembed_generator_core)
  add_subdirectory(../../generator core EXCLUDE_FROM_ALL)
endif()

clembed_test_executable(
  clembed_generator_tests
  declaration_test.cpp
  device_macros_test.cpp
  disk_files_test.cpp
  emit_test.cpp
  encoding_test.cpp
  diagnosis_test.cpp
  missing_feature_test.cpp
  nvidia_test.cpp
  packs_test.cpp
  worker_test.cpp)
target_link_libraries(clembed_generator_tests PRIVATE clembed_generator_core)
target_compile_definitions(clembed_generator_tests PRIVATE "CLEMBED_TEST_CXX=\"${CMAKE_CXX_COMPILER}\"")

clembed_test(generator.functions LABELS address COMMAND $<TARGET_FILE:clembed_generator_tests>)
add_dependencies(clembed_address_tests clembed_generator_tests)
