target_sources(
  clembed_generator
  PRIVATE capture.cpp
          collect.cpp
          compile.cpp
          declare.cpp
          devices.cpp
          flags.cpp
          inspect.cpp
          policy_flags.cpp
          probe.cpp
          texts.cpp
          tools.cpp)
