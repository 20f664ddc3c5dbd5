target_sources(
  clembed_generator_core
  PRIVATE checks.cpp
          debug_info.cpp
          declarations.cpp
          signature_search.cpp
          signatures.cpp)
