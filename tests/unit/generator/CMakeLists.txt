# A sanitizer's tree borrows the executable, and builds only what these tests link.
if(NOT TARGET clembed_generator_core)
  add_subdirectory(../../../generator core EXCLUDE_FROM_ALL)
endif()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
clembed_test_executable(clembed_generator_tests ${sources})
target_link_libraries(clembed_generator_tests PRIVATE clembed_generator_core)
target_compile_definitions(clembed_generator_tests PRIVATE "CLEMBED_TEST_CXX=\"${CMAKE_CXX_COMPILER}\""
                           "CLEMBED_TEST_HEADERS=\"${PROJECT_SOURCE_DIR}/runtime/include\"")

clembed_test(unit.generator LABELS address COMMAND $<TARGET_FILE:clembed_generator_tests>)
add_dependencies(clembed_address_tests clembed_generator_tests)
