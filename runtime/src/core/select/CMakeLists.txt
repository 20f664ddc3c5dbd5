_clembed_unity_group(
  clembed_core load
  device_macros.cpp
  effective_settings.cpp
  matching.cpp
  plan.cpp
  selector.cpp
  store.cpp)
