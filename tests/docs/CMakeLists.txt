# The shell lists the pages, so a new one is checked without configuring again.
clembed_test(
  docs.pages
  COMMAND bash -c "shopt -s nullglob && \"$0\" \"$1\" \"$1\"/{.,docs,example}/*.md"
          "${CMAKE_CURRENT_SOURCE_DIR}/check_pages" "${PROJECT_SOURCE_DIR}")
clembed_test(docs.check_finds_faults COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_check_pages")
clembed_test(docs.messages COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_messages" "${PROJECT_SOURCE_DIR}")

# The README's project, as it stands. This tree already has clembed, so its find_package() is given an empty package.
set(clembed_DIR "${CMAKE_CURRENT_BINARY_DIR}/package")
file(CONFIGURE OUTPUT "${clembed_DIR}/clembedConfig.cmake" CONTENT "")
# clang-tidy needs to see a -std flag.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CLEMBED_DEVICES_OVERRIDE platform:oclgrind)
add_subdirectory(first_project)
clembed_test(docs.first_project DRIVERS oclgrind COMMAND "$<TARGET_FILE:app>")
set_tests_properties(docs.first_project PROPERTIES PASS_REGULAR_EXPRESSION "scale: embedded")

add_library(clembed_docs_migrated OBJECT migrated.cpp)
target_link_libraries(clembed_docs_migrated PRIVATE kernels)
