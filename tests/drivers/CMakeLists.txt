# Programs whose kernels this tree embeds. They run on real drivers, or behind the fault ICD.
add_subdirectory(loading)
add_subdirectory(faults)
add_subdirectory(threads)
add_subdirectory(intercept)

# The sanitizers' build trees borrow a generator, and repeat none of these tests.
if(TARGET clembed_generator)
  add_subdirectory(launches)
  add_subdirectory(offline)
  add_subdirectory(macros)
  add_subdirectory(gpus)
endif()
