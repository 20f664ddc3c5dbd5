target_sources(
  clembed_generator_core
  PRIVATE batch.cpp
          blob_build.cpp
          capture.cpp
          compile_program.cpp
          declaration.cpp
          diagnosis.cpp
          libraries.cpp
          make_blobs.cpp
          prebuilt.cpp
          recording.cpp
          replacement.cpp
          result_folder.cpp
          selection.cpp
          text_programs.cpp)
