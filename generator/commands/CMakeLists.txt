target_sources(
  clembed_generator
  PRIVATE arguments.cpp
          capture.cpp
          collect.cpp
          compile.cpp
          declare.cpp
          devices.cpp
          inspect.cpp
          probe.cpp
          shared_flags.cpp)
