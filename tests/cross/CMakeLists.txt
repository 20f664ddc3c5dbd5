# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(NOT TARGET clembed_generator)
  return()
endif()

clembed_test(cross.under_wine DRIVERS pocl COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/under_wine" "${CMAKE_COMMAND}"
                                                   $<TARGET_FILE:clembed::generator>)
# It takes longest, so it starts first.
set_tests_properties(cross.under_wine PROPERTIES COST 100 LABELS slow)

# Each of these files becomes one string literal, which MSVC limits to 16,380 bytes.
clembed_test(cross.msvc_literals COMMAND bash -c "cd \"$0\" && ! find . -type f -size +16379c | grep ."
                                         "${PROJECT_SOURCE_DIR}/generator/backends/nvidia/clang/built_ins")
