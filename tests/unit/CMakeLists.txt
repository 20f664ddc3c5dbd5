# Tests that need no OpenCL driver and no installed clembed.
add_subdirectory(runtime)
add_subdirectory(generator)
add_subdirectory(linkage)

set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# The shell lists the pages, so a new one is checked without configuring again.
clembed_test(unit.docs.pages COMMAND bash -c "shopt -s nullglob && \"$0\" \"$1\" \"$1\"/{.,docs,example}/*.md"
                                     "${here}/docs/check_pages" "${PROJECT_SOURCE_DIR}")
clembed_test(unit.docs.check_finds_faults COMMAND "${here}/docs/test_check_pages.sh")
clembed_test(unit.docs.messages COMMAND "${here}/docs/check_messages" "${PROJECT_SOURCE_DIR}")

clembed_test(unit.lint.layers COMMAND "${here}/lint/test_layers.sh")
clembed_test(unit.lint.includes COMMAND "${here}/lint/test_includes.sh")

# Each of these files becomes one string literal, which MSVC limits to 16,380 bytes.
clembed_test(unit.lint.msvc_literals COMMAND bash -c "cd \"$0\" && ! find . -type f -size +16379c | grep ."
                                             "${PROJECT_SOURCE_DIR}/generator/backends/nvidia/clang/built_ins")
