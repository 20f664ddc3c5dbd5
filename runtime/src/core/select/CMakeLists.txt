_clembed_load_sources(
  clembed_core
  device_macros.cpp
  effective_settings.cpp
  matching.cpp
  plan.cpp
  selector.cpp
  store.cpp)
