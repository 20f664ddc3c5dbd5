target_sources(
  clembed_generator_core
  PRIVATE declaration.cpp
          device_list.cpp
          diagnosis.cpp
          libraries.cpp
          make_blobs.cpp
          missing_feature.cpp
          prebuilt.cpp
          recorded_settings.cpp)
