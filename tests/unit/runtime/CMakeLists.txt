clembed_test_executable(
  clembed_unit_tests
  container_test.cpp
  flatten_property_test.cpp
  flatten_test.cpp
  format_1_test.cpp
  includes_test.cpp
  lexer_test.cpp
  messages_test.cpp
  recorder_test.cpp
  settings_property_test.cpp
  settings_test.cpp)
target_link_libraries(clembed_unit_tests PRIVATE clembed::runtime_no_link)
target_compile_definitions(clembed_unit_tests PRIVATE "CLEMBED_FIXTURES=\"${PROJECT_SOURCE_DIR}/tests/fixtures\"")
add_dependencies(clembed_address_tests clembed_unit_tests)

clembed_test(unit.runtime LABELS address COMMAND $<TARGET_FILE:clembed_unit_tests> --run_test=!@clang)
clembed_test(unit.runtime.against_clang LABELS address COMMAND "${CLEMBED_TEST_SUPPORT}/with_clang"
                                                               $<TARGET_FILE:clembed_unit_tests> --run_test=@clang)

clembed_test_executable(clembed_selection_tests selection_test.cpp)
target_link_libraries(clembed_selection_tests PRIVATE clembed::runtime_no_link)
clembed_test(unit.runtime.selection COMMAND $<TARGET_FILE:clembed_selection_tests>)
