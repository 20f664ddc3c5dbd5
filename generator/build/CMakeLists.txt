target_sources(
  clembed_generator_core
  PRIVATE capture.cpp
          compile_program.cpp
          declaration.cpp
          diagnosis.cpp
          libraries.cpp
          make_blobs.cpp
          prebuilt.cpp
          recorded_settings.cpp
          selection.cpp)
