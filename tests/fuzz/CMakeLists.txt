# Programs that generate their input. CTest runs a few seeds of each, and docs/testing.md says how to run more.
add_subdirectory(differential)
add_subdirectory(intercept)
add_subdirectory(libfuzzer)

# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(TARGET clembed_generator)
  add_subdirectory(random)
  add_subdirectory(typed)
endif()
