target_sources(
  clembed_generator
  PRIVATE capture.cpp
          collect.cpp
          compile.cpp
          declare.cpp
          devices.cpp
          flags.cpp
          inspect.cpp
          merge.cpp
          policy_flags.cpp
          probe.cpp
          run.cpp
          texts.cpp
          tools.cpp
          typed.cpp)

# Where `run` finds its library once both are installed.
file(RELATIVE_PATH run_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/clembed")
target_compile_definitions(
  clembed_generator PRIVATE "CLEMBED_RUN_FOLDER=\"${run_folder}\""
                            "CLEMBED_RUN_LIBRARY=\"libclembed_run${CMAKE_SHARED_MODULE_SUFFIX}\"")
