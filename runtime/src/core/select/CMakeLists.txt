target_sources(
  clembed_core
  PRIVATE device_macros.cpp
          effective_settings.cpp
          matching.cpp
          plan.cpp
          selector.cpp
          store.cpp)
