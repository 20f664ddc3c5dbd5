target_sources(
  clembed_core
  PRIVATE container.cpp
          entries.cpp
          missing_recipe.cpp
          recording.cpp
          run_time_text.cpp
          stored_sources.cpp
          unpacker.cpp)
