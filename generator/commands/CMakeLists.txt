target_sources(
  clembed_generator
  PRIVATE capture.cpp
          collect.cpp
          compile.cpp
          declare.cpp
          devices.cpp
          flags.cpp
          inspect.cpp
          probe.cpp
          tools.cpp)
