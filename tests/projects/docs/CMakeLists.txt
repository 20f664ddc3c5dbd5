# The README's project, as it stands. This tree already has clembed, so its find_package() is given an empty package.
set(clembed_DIR "${CMAKE_CURRENT_BINARY_DIR}/package")
file(CONFIGURE OUTPUT "${clembed_DIR}/clembedConfig.cmake" CONTENT "")
# clang-tidy needs to see a -std flag.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CLEMBED_DEVICES_OVERRIDE platform:oclgrind)
add_subdirectory(first_project)
clembed_test(projects.docs.first_project DRIVERS oclgrind COMMAND "$<TARGET_FILE:app>")
set_tests_properties(projects.docs.first_project PROPERTIES PASS_REGULAR_EXPRESSION "scale: embedded")

add_library(clembed_docs_migrated OBJECT migrated.cpp)
target_link_libraries(clembed_docs_migrated PRIVATE kernels)
