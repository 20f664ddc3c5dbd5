target_sources(
  clembed_core
  PRIVATE architecture.cpp
          identity.cpp
          reason.cpp
          settings.cpp
          standard_macros.cpp)
